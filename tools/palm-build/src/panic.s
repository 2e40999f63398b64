| Every panic ends in the system's Fatal Alert, whose only way out is a soft reset.
ir_panic:
	pea (palm_panic_text,%pc)
	clr.w -(%sp)
	move.l 2(%sp),-(%sp)
	systrap 0xa084			| ErrDisplayFileLineMsg
	lea (10,%sp),%sp
	jra ir_panic

palm_panic_text:
	.string "Rust panic"
