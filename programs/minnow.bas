REM Minnow: eat the smaller fish, and keep away from the larger.
REM Every sprite is drawn here, by sending the graphics into it.
MODE "X640 Y512 C32K":OFF:VDU 5
shoal%=11:bubbles%=9:bank%=1:best%=0
DIM art% 1000000,scale% 15,x(shoal%),y(shoal%),speed(shoal%),size(shoal%),kind%(shoal%),bx(bubbles%),by(bubbles%)
!art%=1000000:art%!8=16:SYS "OS_SpriteOp",256+9,art%
PROCsprite("sea",640,512,FALSE):PROCsprite("bubble",16,16,TRUE)
FOR k%=0 TO 4
  READ red%,green%,blue%:PROCsprite("right"+STR$k%,128,80,TRUE)
  SYS "OS_SpriteOp",256+27,art%,"right"+STR$k%,"left"+STR$k%
  SYS "OS_SpriteOp",256+47,art%,"left"+STR$k%
NEXT
DATA 255,120,20, 250,215,50, 235,80,130, 150,110,245, 90,215,150
FOR i%=0 TO bubbles%:bx(i%)=RND(1280):by(i%)=RND(1024):NEXT
REPEAT
  eaten%=0:size(0)=30:x(0)=640:y(0)=560:speed(0)=.01:rise=0:alive%=TRUE
  FOR i%=1 TO shoal%:PROCspawn(i%):NEXT
  REPEAT PROCsteer:PROCswim:PROCshow(""):UNTIL NOT alive% OR size(0)>=100
  IF eaten%>best% THEN best%=eaten%
  IF alive% THEN say$="You rule the reef!" ELSE say$="Eaten! Press Space"
  *FX 21
  REPEAT PROCshow(say$):UNTIL INKEY(0)=32
UNTIL FALSE

DEF PROCsteer
speed(0)=speed(0)*.93+(INKEY-26-INKEY-122)*.7:rise=rise*.93+(INKEY-42-INKEY-58)*.6
x(0)=FNwithin(x(0)+speed(0),0,1280):y(0)=FNwithin(y(0)+rise,60,1000)
ENDPROC

DEF PROCswim
FOR i%=1 TO shoal%
  x(i%)+=speed(i%):y(i%)+=SIN(x(i%)/70+i%):reach=size(i%)+size(0)
  IF ABS(x(i%)-640)>1300 THEN PROCspawn(i%)
  IF ABS(x(i%)-x(0))<reach*.9 AND ABS(y(i%)-y(0))<reach*.42 THEN
    alive%=alive% AND size(i%)<size(0)
    IF alive% THEN eaten%+=1:size(0)+=2:SOUND 1,-9,200-size(0),1:PROCspawn(i%) ELSE SOUND 1,-12,4,6
  ENDIF
NEXT
ENDPROC

DEF PROCspawn(i%)
IF i% MOD 3 THEN size(i%)=size(0)*(.4+RND(1)*.35) ELSE size(i%)=size(0)*1.5+RND(30)
way%=RND(2)*2-3:x(i%)=640-way%*(840+RND(400)):y(i%)=100+RND(840)
speed(i%)=way%*(2+RND(1)*3):kind%(i%)=RND(4)
ENDPROC

DEF PROCshow(say$)
bank%=3-bank%:SYS "OS_Byte",112,bank%
SYS "OS_SpriteOp",256+34,art%,"sea",0,0,0
FOR i%=shoal% TO -NOT alive% STEP -1
  IF speed(i%)<0 THEN name$="left" ELSE name$="right"
  !scale%=size(i%):scale%!4=size(i%):scale%!8=100:scale%!12=100
  SYS "OS_SpriteOp",256+52,art%,name$+STR$kind%(i%),x(i%)-size(i%)*1.28,y(i%)-size(i%)*.8,8,scale%,0
NEXT
FOR i%=0 TO bubbles%
  by(i%)=(by(i%)+2+i% MOD 3) MOD 1024
  SYS "OS_SpriteOp",256+34,art%,"bubble",bx(i%)+12*SIN(by(i%)/40),by(i%),8
NEXT
PROCsay("Fish "+STR$eaten%+"  Best "+STR$best%,24,1000,2):PROCsay(say$,640-32*LENsay$,600,4)
SYS "OS_Byte",113,bank%:WAIT
ENDPROC

DEF PROCsay(text$,x%,y%,zoom%)
VDU 23,17,7,6,8*zoom%;8*zoom%;0;
GCOL 0 TINT 0:MOVE x%+4,y%-4:PRINT text$:GCOL 63 TINT 192:MOVE x%,y%:PRINT text$
ENDPROC

DEF FNwithin(n,low,high):IF n<low THEN =low ELSE IF n>high THEN =high ELSE =n

REM A sprite is painted twice: into its image (60), then into its mask (61).
DEF PROCsprite(name$,width%,height%,masked%)
SYS "OS_SpriteOp",256+15,art%,name$,0,width%,height%,MODE
IF masked% THEN SYS "OS_SpriteOp",256+29,art%,name$
FOR part%=60 TO 60-masked%
  SYS "OS_SpriteOp",256+part%,art%,name$,0 TO r0%,r1%,r2%,r3%:CLG
  CASE name$ OF
    WHEN "sea":PROCsea
    WHEN "bubble":PROCink(190,230,255):CIRCLE 16,16,12:CIRCLE FILL 12,20,2
    OTHERWISE PROCfish
  ENDCASE
  SYS "OS_SpriteOp",r0%,r1%,r2%,r3%
NEXT
ENDPROC

DEF PROCink(r%,g%,b%):IF part%=61 THEN GCOL 1 ELSE GCOL r%,g%,b%
ENDPROC

DEF PROCshade(s):PROCink(red%*s,green%*s,blue%*s):ENDPROC

DEF PROCfish
PROCshade(.7):MOVE 90,80:MOVE 0,140:PLOT 85,24,80:MOVE 90,80:PLOT 85,0,20
ELLIPSE FILL 136,122,52,22,-.6:ELLIPSE FILL 134,34,34,14,.7
FOR s=0 TO 1 STEP .125:PROCshade(.6+.4*s):ELLIPSE FILL 154+6*s,80+16*s,98-24*s,54-30*s:NEXT
PROCink(250,245,235):ELLIPSE FILL 112,80,7,46:ELLIPSE FILL 166,80,9,52
PROCshade(.55):ELLIPSE FILL 146,62,26,10,.5:ELLIPSE FILL 238,68,10,3
PROCink(255,255,255):CIRCLE FILL 212,94,16:PROCink(10,20,40):CIRCLE FILL 216,94,9
ENDPROC

DEF PROCsea
FOR y%=0 TO 1020 STEP 4:d=y%/1020:GCOL 4+30*d*d,30+130*d*d,70+140*d:RECTANGLE FILL 0,y%,1279,3:NEXT
FOR far%=2 TO 0 STEP -1
  FOR i%=1 TO 12
    x%=RND(1280):top%=160+RND(260)+60*far%:GCOL 10,130-35*far%+RND(20),70+10*far%
    FOR y%=0 TO top% STEP 6:CIRCLE FILL x%+18*SIN(y%/45+i%),y%,3+12*(1-y%/top%):NEXT
  NEXT
  GCOL 170/(1+2*far%),150/(1+far%*.9),110
  FOR x%=0 TO 1276 STEP 4:RECTANGLE FILL x%,0,3,44+40*far%+22*SIN(x%/(130+40*far%)+2*far%):NEXT
NEXT
ENDPROC
