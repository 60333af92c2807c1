"""The names and numbers of RISC OS 3's common SWIs, including those that bbcrun lacks."""

from contextlib import suppress

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import OsFault
from bbcbasic.riscos.numbers import read_unsigned

X_BIT = 0x20000
WRITE_I = 0x100

# Each run of names counts up from its number. A dash is a number with no name.
_RUNS = {
    ("OS", 0x00): """
        WriteC WriteS Write0 NewLine ReadC CLI Byte Word File Args BGet BPut GBPB Find ReadLine Control
        GetEnv Exit SetEnv IntOn IntOff CallBack EnterOS BreakPt BreakCtrl UnusedSWI UpdateMEMC SetCallBack
        Mouse Heap Module Claim Release ReadUnsigned GenerateEvent ReadVarVal SetVarVal GSInit GSRead GSTrans
        BinaryToDecimal FSControl ChangeDynamicArea GenerateError ReadEscapeState EvaluateExpression SpriteOp
        ReadPalette ServiceCall ReadVduVariables ReadPoint UpCall CallAVector ReadModeVariable RemoveCursors
        RestoreCursors SWINumberToString SWINumberFromString ValidateAddress CallAfter CallEvery
        RemoveTickerEvent InstallKeyHandler CheckModeValid ChangeEnvironment ClaimScreenMemory
        ReadMonotonicTime SubstituteArgs PrettyPrint Plot WriteN AddToVector WriteEnv ReadArgs ReadRAMFsLimits
        ClaimDeviceVector ReleaseDeviceVector DelinkApplication RelinkApplication HeapSort ExitAndDie
        ReadMemMapInfo ReadMemMapEntries SetMemMapEntries AddCallBack ReadDefaultHandler SetECFOrigin SerialOp
        ReadSysInfo Confirm ChangedBox CRC ReadDynamicArea PrintChar ChangeRedirection RemoveCallBack
        FindMemMapEntries SetColour ClaimSWI ReleaseSWI Pointer ScreenMode DynamicArea AbortTrap Memory
        ClaimProcessorVector Reset MMUControl ResyncTime PlatformFeatures SynchroniseCodeAreas CallASWI
        AMBControl CallASWIR12""",
    ("OS", 0x7C): "LeaveOS ReadLine32 SubstituteArgs32 HeapSort32",
    ("OS", 0xC0): "ConvertStandardDateAndTime ConvertDateAndTime",
    ("OS", 0xD0): """
        ConvertHex1 ConvertHex2 ConvertHex4 ConvertHex6 ConvertHex8
        ConvertCardinal1 ConvertCardinal2 ConvertCardinal3 ConvertCardinal4
        ConvertInteger1 ConvertInteger2 ConvertInteger3 ConvertInteger4
        ConvertBinary1 ConvertBinary2 ConvertBinary3 ConvertBinary4
        ConvertSpacedCardinal1 ConvertSpacedCardinal2 ConvertSpacedCardinal3 ConvertSpacedCardinal4
        ConvertSpacedInteger1 ConvertSpacedInteger2 ConvertSpacedInteger3 ConvertSpacedInteger4
        ConvertFixedNetStation ConvertNetStation ConvertFixedFileSize ConvertFileSize""",
    ("OS", WRITE_I): "WriteI",
    ("IIC", 0x240): "Control",
    ("Cache", 0x280): "Control Cacheable Updateable Disruptive Flush",
    ("Font", 0x40080): """
        CacheAddr FindFont LoseFont ReadDefn ReadInfo StringWidth Paint Caret ConverttoOS Converttopoints
        SetFont CurrentFont FutureFont FindCaret CharBBox ReadScaleFactor SetScaleFactor ListFonts
        SetFontColours SetPalette ReadThresholds SetThresholds FindCaretJ StringBBox ReadColourTable
        MakeBitmap UnCacheFile SetFontMax ReadFontMax ReadFontPrefix SwitchOutputToBuffer ReadFontMetrics
        DecodeMenu ScanString SetColourTable CurrentRGB FutureRGB ReadEncodingFilename FindField
        ApplyFields LookupFont""",
    ("Wimp", 0x400C0): """
        Initialise CreateWindow CreateIcon DeleteWindow DeleteIcon OpenWindow CloseWindow Poll RedrawWindow
        UpdateWindow GetRectangle GetWindowState GetWindowInfo SetIconState GetIconState GetPointerInfo
        DragBox ForceRedraw SetCaretPosition GetCaretPosition CreateMenu DecodeMenu WhichIcon SetExtent
        SetPointerShape OpenTemplate CloseTemplate LoadTemplate ProcessKey CloseDown StartTask ReportError
        GetWindowOutline PollIdle PlotIcon SetMode SetPalette ReadPalette SetColour SendMessage CreateSubMenu
        SpriteOp BaseOfSprites BlockCopy SlotSize ReadPixTrans ClaimFreeMemory CommandWindow TextColour
        TransferBlock ReadSysInfo SetFontColours GetMenuState RegisterFilter AddMessages RemoveMessages
        SetColourMapping TextOp SetWatchdogState Extend ResizeIcon""",
    ("Sound", 0x40140): "Configure Enable Stereo Speaker Mode LinearHandler SampleRate",
    ("Sound", 0x40180): """
        Volume SoundLog LogScale InstallVoice RemoveVoice AttachVoice ControlPacked Tuning Pitch Control
        AttachNamedVoice ReadControlBlock WriteControlBlock""",
    ("Sound", 0x401C0): "QInit QSchedule QRemove QFree QSDispatch QTempo QBeat QInterface",
    ("ADFS", 0x40240): "DiscOp HDC Drives FreeSpace Retries DescribeDisc",
    ("Debugger", 0x40380): "Disassemble",
    ("FPEmulator", 0x40480): "Version",
    ("Hourglass", 0x406C0): "On Off Smash Start Percentage LEDs Colours",
    ("Draw", 0x40700): """
        ProcessPath ProcessPathFP Fill FillFP Stroke StrokeFP StrokePath StrokePathFP FlattenPath
        FlattenPathFP TransformPath TransformPathFP""",
    ("ColourTrans", 0x40740): """
        SelectTable SelectGCOLTable ReturnGCOL SetGCOL ReturnColourNumber ReturnGCOLForMode
        ReturnColourNumberForMode ReturnOppGCOL SetOppGCOL ReturnOppColourNumber ReturnOppGCOLForMode
        ReturnOppColourNumberForMode GCOLToColourNumber ColourNumberToGCOL ReturnFontColours SetFontColours
        InvalidateCache SetCalibration ReadCalibration ConvertDeviceColour ConvertDevicePalette
        ConvertRGBToCIE ConvertCIEToRGB WriteCalibrationToFile ConvertRGBToHSV ConvertHSVToRGB
        ConvertRGBToCMYK ConvertCMYKToRGB ReadPalette WritePalette SetColour MiscOp WriteLoadingsToFile
        SetTextColour SetOppTextColour GenerateTable""",
    ("Socket", 0x41200): "Creat Bind Listen Accept Connect Recv Recvfrom Recvmsg Send Sendto",
    ("MessageTrans", 0x41500): """
        FileInfo OpenFile Lookup MakeMenus CloseFile EnumerateTokens ErrorLookup GSLookup CopyError
        Dictionary""",
    ("DragASprite", 0x42400): "Start Stop",
    ("DDEUtils", 0x42580): """
        Prefix SetCLSize SetCL GetCLSize GetCl ThrowbackRegister ThrowbackUnRegister ThrowbackStart
        ThrowbackSend ThrowbackEnd""",
    ("TaskManager", 0x42680): "TaskNameFromHandle EnumerateTasks Shutdown",
    ("Squash", 0x42700): "Compress Decompress",
    ("Territory", 0x43040): """
        Number Register Deregister NumberToName Exists AlphabetNumberToName SelectAlphabet SetTime
        ReadCurrentTimeZone ConvertTimeToUTCOrdinals ReadTimeZones ConvertDateAndTime
        ConvertStandardDateAndTime ConvertStandardDate ConvertStandardTime ConvertTimeToOrdinals
        ConvertTimeStringToOrdinals ConvertOrdinalsToTime Alphabet AlphabetIdentifier SelectKeyboardHandler
        WriteDirection CharacterPropertyTable LowerCaseTable UpperCaseTable ControlTable PlainTable ValueTable
        RepresentationTable Collate ReadSymbols ReadCalendarInformation NameToNumber TransformString""",
    ("ScreenBlanker", 0x43100): "Control",
    ("TaskWindow", 0x43380): "TaskInfo",
    ("Joystick", 0x43F40): "Read CalibrateTopRight CalibrateBottomLeft",
    ("Toolbox", 0x44EC0): """
        CreateObject DeleteObject ShowObject HideObject GetObjectState - ObjectMiscOp SetClientHandle
        GetClientHandle GetObjectClass GetParent GetAncestor GetTemplateName RaiseToolboxEvent GetSysInfo
        Initialise""",
    ("DrawFile", 0x45540): "Render BBox DeclareFonts",
    ("JPEG", 0x49980): "Info FileInfo PlotScaled PlotFileScaled PlotTransformed PlotFileTransformed",
    ("PDriver", 0x80140): """
        Info SetInfo CheckFeatures PageSize SetPageSize SelectJob CurrentJob FontSWI EndJob AbortJob Reset
        GiveRectangle DrawPage GetRectangle CancelJob ScreenDump""",
    ("SharedCLibrary", 0x80680): "LibInitAPCS_A LibInitAPCS_R LibInitModule LibInitAPCS_32",
}

SWI_NUMBERS = {
    f"{module}_{name}": number
    for (module, first), names in _RUNS.items()
    for number, name in enumerate(names.split(), first)
    if name != "-"
}
SWI_NAMES = {number: name for name, number in SWI_NUMBERS.items()}
_SPELLINGS = {name.lower(): name for name in SWI_NUMBERS}
CHUNKS = {first: module for module, first in _RUNS if module != "OS"}
"""The prefix of each module's 64 numbers, by the first of them."""


def swi_number(name: str, of_modules: dict[str, int] | None = None) -> int:
    """The number of a SWI, by its exact name with or without an X."""
    for plain, x_bit in (name, 0), (name.removeprefix("X"), X_BIT):
        if plain in SWI_NUMBERS:
            return SWI_NUMBERS[plain] | x_bit
        if number := (of_modules or {}).get(plain) or _by_offset(plain):
            return number | x_bit
    raise OsFault.UNKNOWN_SWI_NAME(hint_for_case(name) or f"bbcrun has no SWI called {name!r}.")


def hint_for_case(name: str) -> str:
    """For a name that is a SWI's in all but its capitals."""
    meant = _SPELLINGS.get(name.lower().removeprefix("x"))
    is_wrong = meant not in (None, name.removeprefix("X"))
    return f"SWI names are case-sensitive: this one is {meant}." if is_wrong else ""


def _by_offset(name: str) -> int | None:
    """A module's SWI may also be named by its offset, as Hourglass_1."""
    module, _, offset = name.partition("_")
    with suppress(BasicError):
        number, end = read_unsigned(offset)
        if end == len(offset) and number < 64:
            return next((first + number for first, prefix in CHUNKS.items() if prefix == module), None)
    return None


def swi_name(number: int) -> str:
    """The name as OS_SWINumberToString gives it."""
    plain = number & 0xFF_FFFF & ~X_BIT
    prefix = "X" if number & X_BIT else ""
    if WRITE_I <= plain < WRITE_I + 256:
        code = plain - WRITE_I
        return prefix + "OS_WriteI+" + (f'"{chr(code)}"' if 32 <= code < 127 else str(code))
    if plain not in SWI_NAMES and plain & ~63 in CHUNKS:
        return f"{prefix}{CHUNKS[plain & ~63]}_{plain & 63}"
    return prefix + SWI_NAMES.get(plain, "OS_Undefined" if plain < WRITE_I else "User")
