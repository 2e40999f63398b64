| Every panic ends in the system's Fatal Alert, whose only way out is a soft reset. Its line
| number is half the offset in the program of the return address.
ir_panic:
	move.l (%sp),%d0
	pea (palm_panic_text,%pc)
	sub.l (%sp),%d0
	add.l #palm_panic_text-.Lorigin,%d0
	lsr.l #1,%d0
	move.w %d0,-(%sp)
	move.l 2(%sp),-(%sp)
	systrap 0xa084			| ErrDisplayFileLineMsg
	lea (10,%sp),%sp
	jra ir_panic

palm_panic_text:
	.string "Rust panic"
