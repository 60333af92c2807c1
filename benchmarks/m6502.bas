10 REM m6502: a sieve, a CRC and decimal counting on the BBC Micro's processor
20 DIM code% 255:flags=&4000:at=&70:prime=&72:count=&74:crc=&76
30 FOR pass%=0 TO 2 STEP 2
40   P%=code%
50   [OPT pass%
60   .start LDA #flags DIV 256:STA at+1:LDY #0:STY at:RTS
70   .sieve JSR start:STY count:STY count+1:STY prime+1:LDX #32:TYA
80   .clear STA (at),Y:INY:BNE clear:INC at+1:DEX:BNE clear
90   LDA #2:STA prime
100   .try LDA prime:STA at:LDA prime+1:ORA #flags DIV 256:STA at+1
110   LDA (at),Y:BNE skip:JSR tally
120   .strike CLC:LDA at:ADC prime:STA at:LDA at+1:ADC prime+1:STA at+1
130   CMP #flags DIV 256+32:BCS skip:LDA prime:ORA #1:STA (at),Y:BNE strike
140   .skip INC prime:BNE try:INC prime+1:LDA prime+1:CMP #32:BNE try:RTS
150   .tally SED:CLC:LDA count:ADC #1:STA count:LDA count+1:ADC #0:STA count+1:CLD:RTS
160   .check JSR start
170   .byte LDA (at),Y:EOR crc+1:LDX #8
180   .shift ASL crc:ROL A:BCC even
190   EOR #&10:PHA:LDA crc:EOR #&21:STA crc:PLA
200   .even DEX:BNE shift:STA crc+1
210   INY:BNE byte:INC at+1:LDA at+1:CMP #flags DIV 256+32:BNE byte:RTS
220   ]
230 NEXT
240 !crc=0
250 FOR pass%=1 TO 10:CALL sieve:CALL check:NEXT
260 PRINT "m6502 ";~!count AND &FFFF;" ";~!crc AND &FFFF
270 END
