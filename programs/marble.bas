REM >Marble
REM Swirls of colour for the BBC Micro, drawn into screen memory by 6502 code. Any key stops it.
MODE 2:VDU 23,1,0;0;0;0;
DIM code% 255,wave% 255
PROCassemble
FOR I%=0 TO 127:H%=I%*(128-I%) DIV 65:wave%?I%=64+H%:wave%?(I%+128)=64-H%:NEXT
frame%=0
REPEAT
  A%=frame%:CALL tint
  IF frame% MOD 128=0 THEN !phase=RND:CALL draw
  frame%=frame%+1
UNTIL INKEY(6)>=0
MODE 7
END

DEF PROCassemble
screen=&70:x=&72:y=&73:left=&74:sum=&75:phase=&76:oswrch=&FFEE
FOR pass%=0 TO 2 STEP 2
  P%=code%
  [OPT pass%
  \ The screen is 32 rows of 80 cells, each two pixels wide and eight bytes tall
  .draw   LDA #0:STA screen:STA x:STA y:LDA #&30:STA screen+1
  .cell   LDY #0
  .pair   JSR shade:ASL A:STA left:INC x
          JSR shade:ORA left:STA (screen),Y:DEC x
          INC y:INY:CPY #8:BNE pair
          INC x:INC x:LDA x:CMP #160:BEQ row
          LDA y:SEC:SBC #8:STA y:JMP next
  .row    LDA #0:STA x
  .next   LDA screen:CLC:ADC #8:STA screen:BCC cell
          INC screen+1:BPL cell
          RTS
  \ Two waves, each bent by another that runs across it, give the bits of pixel x,y
  .shade  LDA y:CLC:ADC phase:TAX:LDA x:ASL A:CLC:ADC wave%,X:TAX
          LDA wave%,X:STA sum
          LDA x:CLC:ADC phase+1:ASL A:TAX:LDA y:CLC:ADC wave%,X:CLC:ADC phase+2:TAX
          LDA wave%,X:CLC:ADC sum:ASL A:STA sum
          LDA x:LSR A:TYA:ROL A:AND #7:TAX
          LDA sum:CLC:ADC dither,X:LSR A:LSR A:LSR A:LSR A:TAX
          LDA bits,X:RTS
  \ VDU 19 for all sixteen colours, with the ramp turned A places
  .tint   TAY:LDX #15
  .colour LDA #19:JSR oswrch:TXA:JSR oswrch
          INY:STX sum:TYA:LSR A:AND #7:TAX:LDA ramp,X:JSR oswrch:LDX sum
          LDA #0:JSR oswrch:JSR oswrch:JSR oswrch
          DEX:BPL colour
          RTS
  .dither EQUD &08181000:EQUD &0C1C1404
  .bits   EQUD &05040100:EQUD &15141110:EQUD &45444140:EQUD &55545150
  .ramp   EQUD &01050400:EQUD &04060703
  ]
NEXT
ENDPROC
