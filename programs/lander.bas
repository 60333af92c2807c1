REM Lander: set the ship down gently on the green pad.
MODE 9
OFF
COLOUR 8,120,110,140
DIM hill(16),starx(60),stary(60)
level=1:score=0:best=0
REPEAT
  PROCnew_moon
  PROCnew_ship
  REPEAT
    PROCmove
    PROCdraw_moon
    IF burning THEN PROCdraw_flame
    PROCdraw_ship
    PROCdraw_panel
    WAIT
  UNTIL y<=FNground(x-24) OR y<=FNground(x+24)
  IF FNspeed<15 AND FNon_pad THEN PROCland ELSE PROCcrash
  PROCsay(17,"Press Space")
  REPEAT:WAIT:UNTIL INKEY(-99)
UNTIL FALSE

DEF PROCnew_moon
  FOR i=1 TO 60
    starx(i)=RND(1280):stary(i)=RND(940)
  NEXT
  FOR i=0 TO 16
    hill(i)=40+RND(260)
  NEXT
  pad=RND(13)
  hill(pad+1)=hill(pad):hill(pad+2)=hill(pad)
ENDPROC

DEF PROCdraw_moon
  CLS
  GCOL 7
  FOR i=1 TO 60
    POINT starx(i),stary(i)
  NEXT
  GCOL 6:CIRCLE FILL 1080,780,64
  GCOL 0:CIRCLE FILL 1052,796,56
  GCOL 8
  MOVE 0,0:MOVE 0,hill(0)
  FOR i=1 TO 16
    PLOT 85,i*80,0:PLOT 85,i*80,hill(i)
  NEXT
  GCOL 2:RECTANGLE FILL pad*80,hill(pad)-12,160,12
ENDPROC

DEF PROCnew_ship
  x=640:y=860:dx=0:dy=0
  gravity=0.016+0.004*level
  fuel=400
ENDPROC

DEF PROCmove
  burning=FALSE
  IF fuel>0 THEN PROCsteer
  dy-=gravity
  x+=dx:y+=dy
  IF x<30 OR x>1250 THEN dx=-dx:x+=dx
ENDPROC

DEF PROCdraw_ship
  GCOL 7:LINE x-24,y,x-12,y+24:LINE x+24,y,x+12,y+24
  CIRCLE FILL x,y+44,20
  GCOL 3:RECTANGLE FILL x-16,y+16,32,12
  GCOL 4:CIRCLE FILL x,y+48,8
ENDPROC

DEF FNground(across)
  LOCAL left,slope
  left=across DIV 80
  slope=(hill(left+1)-hill(left))/80
=hill(left)+slope*(across-left*80)

DEF PROCsteer
  IF INKEY(-58) THEN dy+=0.06:fuel-=1:burning=TRUE
  IF INKEY(-26) THEN dx-=0.03:fuel-=0.5
  IF INKEY(-122) THEN dx+=0.03:fuel-=0.5
  IF burning THEN SOUND 16,-7,6,2
ENDPROC

DEF PROCdraw_flame
  GCOL 1:ELLIPSE FILL x,y,10,20+RND(12)
  GCOL 3:ELLIPSE FILL x,y+4,4,12
ENDPROC

DEF FNspeed
=INT(10*SQR(dx*dx+dy*dy))

DEF PROCdraw_panel
  COLOUR 7:PRINT TAB(1,1);"Fuel";
  IF fuel>0 THEN GCOL 3:RECTANGLE FILL 190,972,fuel,16
  IF FNspeed<15 THEN COLOUR 2 ELSE COLOUR 1
  PRINT TAB(30,1);"Speed ";FNspeed
ENDPROC

DEF FNon_pad
=x-24>=pad*80 AND x+24<=pad*80+160

DEF PROCland
  score+=100+INT(fuel)
  PROCsay(10,"Landed on moon "+STR$(level))
  PROCsay(12,"Score "+STR$(score))
  SOUND 1,-12,101,2:SOUND 1,-12,117,2:SOUND 1,-12,129,2:SOUND 1,-12,149,6
  level+=1
ENDPROC

DEF PROCcrash
  SOUND 16,-15,6,16
  FOR size=10 TO 90 STEP 2
    GCOL 1:IF RND(2)=1 THEN GCOL 3
    CIRCLE FILL x+RND(2*size)-size,y+RND(size),RND(16)
    WAIT
  NEXT
  IF FNon_pad THEN PROCsay(10,"Too fast!") ELSE PROCsay(10,"You missed the pad!")
  PROCsay(12,"Final score "+STR$(score))
  PROCkeep_best
  level=1:score=0
ENDPROC

DEF PROCsay(row,text$)
  COLOUR 7:PRINT TAB(20-LEN(text$)/2,row);text$
ENDPROC

DEF PROCkeep_best
  IF score>best THEN best=score
  PROCsay(14,"Best "+STR$(best))
ENDPROC
