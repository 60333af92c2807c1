REM Change these numbers, and Run
REM Try 2 and 39, or 5 and 97
petals=6:turn=71

MODE 20:OFF
ORIGIN 640,512:MOVE 0,0
PROCrainbow(0)
FOR n=0 TO 360
  a=RAD(n*turn)
  r=490*SIN(petals*a)
  GCOL 1+n DIV 4 MOD 15
  DRAW r*COS(a),r*SIN(a)
NEXT
REPEAT
  WAIT:PROCrainbow(TIME/60)
UNTIL FALSE

DEF PROCrainbow(t)
FOR c=1 TO 15
  h=t+c*2*PI/15
  COLOUR c,FNglow(h),FNglow(h+2),FNglow(h+4)
NEXT
ENDPROC

DEF FNglow(h)=155+100*SIN(h)
