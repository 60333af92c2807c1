10 REM sprites: 200 frames, each of 100 masked sprites of 32 by 32 pixels
20 MODE 13:OFF
30 DIM area% 16383,x%(99),y%(99):!area%=16384:area%!8=16:SYS "OS_SpriteOp",256+9,area%
40 FOR n%=0 TO 3
50   CLG:FOR r%=60 TO 10 STEP -10:GCOL r%+n%:CIRCLE FILL 62,62,r%:NEXT
60   SYS "OS_SpriteOp",256+16,area%,"ball"+STR$n%,0,0,0,124,124
70   SYS "OS_SpriteOp",256+29,area%,"ball"+STR$n%
80   SYS "OS_SpriteOp",256+61,area%,"ball"+STR$n%,0 TO a%,b%,c%,d%
90   CLG:CIRCLE FILL 62,62,60:SYS "OS_SpriteOp",a%,b%,c%,d%
100 NEXT
110 FOR i%=0 TO 99:x%(i%)=i%*397 MOD 1400:y%(i%)=i%*211 MOD 1100:NEXT
120 sum%=0
130 FOR frame%=1 TO 200
140   CLG
150   FOR i%=0 TO 99
160     x%(i%)=(x%(i%)+i% MOD 7+1) MOD 1400:y%(i%)=(y%(i%)+i% MOD 5+1) MOD 1100
170     SYS "OS_SpriteOp",256+34,area%,"ball"+STR$(i% AND 3),x%(i%)-120,y%(i%)-100,8
180   NEXT
190   sum%=(sum%*3+POINT(frame%*6,frame%*5)) MOD 1000003
200 NEXT
210 PRINT "sprites ";sum%
