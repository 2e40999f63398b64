| The entry point, and the routines that GCC expects to find. Debian's libgcc is 68020 code.
| Only those that a program uses are kept. Arguments are on the stack, 32 bits each.
| The two compilers' `int`s differ, so `link.rs` fills in the braces.

| Palm OS jumps to the first byte of 'code' 1.
palm_start:
	lea (-12,%sp),%sp		| the launch's record, the previous globals, and ours
	pea 8(%sp)
	pea 8(%sp)
	pea 8(%sp)
	systrap 0xa08f			| SysAppStartup
	lea (12,%sp),%sp
	ext.l %d0
	jne .Lrefused
	move.l (%sp),%a0
	move.w 6(%a0),%d0		| the launch flags
	move.{int} %d0,-(%sp)
	move.l 2(%a0),-(%sp)		| the parameter block
	move.w (%a0),%d0		| the launch code
	move.{int} %d0,-(%sp)
	jbsr PilotMain
	lea ({arguments},%sp),%sp
	move.l %d0,%a1			| the result goes above the three, which are the next arguments
	movem.l (%sp)+,%d0/%d1/%d2
	movem.l %d0/%d1/%d2/%a1,-(%sp)
	systrap 0xa090			| SysAppExit
	move.l 12(%sp),%d0
	addq.l #4,%sp
.Lrefused:
	lea (12,%sp),%sp
	rts

__mulsi3:
	move.w 4(%sp),%d0
	mulu.w 10(%sp),%d0
	move.w 6(%sp),%d1
	move.w %d1,%d2
	mulu.w 8(%sp),%d1
	add.w %d1,%d0
	swap %d0
	clr.w %d0
	mulu.w 10(%sp),%d2
	add.l %d2,%d0
	rts

| Leaves the remainder in D1.
__udivsi3:
	movem.l 4(%sp),%d0/%d2
	moveq #0,%d1
	cmp.l #65535,%d2
	jhi .Llong_divisor
	swap %d0			| two digits of 16 bits, as in long division
	move.w %d0,%d1
	divu.w %d2,%d1
	move.w %d1,%d0
	swap %d0
	move.w %d0,%d1
	divu.w %d2,%d1
	move.w %d1,%d0
	clr.w %d1
	swap %d1
	rts
.Llong_divisor:				| the quotient has at most 16 bits: find them one by one
	move.l %d2,%a0
	swap %d0
	move.w %d0,%d1
	clr.w %d0
	moveq #15,%d2
.Lnext_bit:
	add.l %d0,%d0
	addx.l %d1,%d1
	cmp.l %a0,%d1
	jcs .Lzero_bit
	sub.l %a0,%d1
	addq.w #1,%d0
.Lzero_bit:
	dbra %d2,.Lnext_bit
	rts

__umodsi3:
	move.l 8(%sp),-(%sp)
	move.l 8(%sp),-(%sp)
	jbsr __udivsi3
	addq.l #8,%sp
	move.l %d1,%d0
	rts

| Leaves the remainder of the magnitudes in D1.
__divsi3:
	move.l 8(%sp),-(%sp)
	jpl .Lpositive_divisor
	neg.l (%sp)
.Lpositive_divisor:
	move.l 8(%sp),-(%sp)
	jpl .Lpositive_dividend
	neg.l (%sp)
.Lpositive_dividend:
	jbsr __udivsi3
	addq.l #8,%sp
	move.w 4(%sp),%d2
	eor.w %d2,8(%sp)
	jpl .Lpositive_quotient
	neg.l %d0
.Lpositive_quotient:
	rts

__modsi3:
	move.l 8(%sp),-(%sp)
	move.l 8(%sp),-(%sp)
	jbsr __divsi3
	addq.l #8,%sp
	move.l %d1,%d0
	tst.w 4(%sp)
	jpl .Lpositive_remainder
	neg.l %d0
.Lpositive_remainder:
	rts

memcpy:
	move.l 4(%sp),%a0
	move.l 8(%sp),%a1
	move.l %a0,%d0
	jra .Lcopy_test
.Lcopy:
	move.b (%a1)+,(%a0)+
.Lcopy_test:
	subq.l #1,12(%sp)
	jcc .Lcopy
	move.l %d0,%a0
	rts

memset:
	movem.l 4(%sp),%d0/%d1/%d2
	move.l %d0,%a0
	jra .Lfill_test
.Lfill:
	move.b %d1,(%a0)+
.Lfill_test:
	subq.l #1,%d2
	jcc .Lfill
	move.l %d0,%a0
	rts
