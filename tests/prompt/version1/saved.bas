   10 PRINT "£ café":GOTO 30
   20 STOP
   30 x=6:y=x OR x:PRINT y
