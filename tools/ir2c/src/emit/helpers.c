
/* What the 68000 has no instruction for. A helper is compiled only if the program calls it. */

/* GCC would turn these loops into indexing, at twice the time. They move longs while they can. */
#define IR_MOVES(size, step, source, ahead) \
    __asm__ volatile("bra .Ltest%=\n.Lmove%=:\n\tmove." size " " source ",(%0)+\n.Ltest%=:\n\t" \
        "subq.l #" step ",%1\n\tbcc .Lmove%=\n\taddq.l #" step ",%1" \
        : "=a"(to), "=d"(length), ahead : "0"(to), "1"(length), "2"(from) : "cc", "memory")

#ifdef BEGIN_ir_copy
BEGIN_ir_copy(to, from, length) {
    if ((((u16)(u32)to | (u16)(u32)from) & 1) == 0)
        IR_MOVES("l", "4", "(%2)+", "=a"(from));
    IR_MOVES("b", "1", "(%2)+", "=a"(from));
    RETURN_ir_copy();
} }
#endif

#ifdef BEGIN_ir_move
BEGIN_ir_move(to, from, length) {
    if ((u32)to < (u32)from)
        while (length--)
            *to++ = *from++;
    else
        while (length--)
            to[length] = from[length];
    RETURN_ir_move();
} }
#endif

#ifdef BEGIN_ir_fill
BEGIN_ir_fill(to, byte, length) {
    u32 from = 0;
    if ((u8)(((u8)(u32)to & 1) | byte) == 0)
        IR_MOVES("l", "4", "%2", "=d"(from));
    from = byte;
    IR_MOVES("b", "1", "%2", "=d"(from));
    RETURN_ir_fill();
} }
#endif

#ifdef BEGIN_ir_compare
BEGIN_ir_compare(a, b, length) {
    u32 order;
    /* The first byte that differs leaves the carry set if it is the lesser. */
    __asm__ volatile("bra .Ltest%=\n.Lnext%=:\n\tmove.b (%1)+,%0\n\tcmp.b (%2)+,%0\n\tbne .Ldiffer%=\n"
        ".Ltest%=:\n\tsubq.l #1,%3\n\tbcc .Lnext%=\n\tmoveq #0,%0\n\tbra .Ldone%=\n"
        ".Ldiffer%=:\n\tscs %0\n\tor.b #1,%0\n\text.w %0\n\text.l %0\n.Ldone%=:"
        : "=&d"(order), "=a"(a), "=a"(b), "=d"(length) : "1"(a), "2"(b), "3"(length) : "cc", "memory");
    RETURN_ir_compare(order);
} }
#endif

#ifdef BEGIN_ir_load_long
BEGIN_ir_load_long(from) {
    u32 value = 0;
    u8 left;
    for (left = 4; left; left--)
        value = value << 8 | *from++;
    RETURN_ir_load_long(value);
} }
#endif

#ifdef BEGIN_ir_store_long
BEGIN_ir_store_long(to, value) {
    u8 left;
    for (left = 4; left; left--)
        *to++ = (u8)(value = value << 8 | value >> 24);
    RETURN_ir_store_long();
} }
#endif

#ifdef BEGIN_ir_observe
BEGIN_ir_observe(address) {
    __asm__ volatile("" : : "r"(address) : "memory");
} }
#endif

#ifdef BEGIN_ir_count_ones
BEGIN_ir_count_ones(bits) {
    u8 count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    RETURN_ir_count_ones(count);
} }
#endif

#ifdef BEGIN_ir_bit_length
BEGIN_ir_bit_length(bits) {
    u8 length = 0;
    for (; bits; bits >>= 1)
        length++;
    RETURN_ir_bit_length(length);
} }
#endif

#ifdef BEGIN_ir_reverse
BEGIN_ir_reverse(bits) {
    u32 reversed = 0;
    u8 left;
    for (left = 32; left; left--, bits >>= 1)
        reversed = reversed << 1 | (bits & 1);
    RETURN_ir_reverse(reversed);
} }
#endif

#ifdef BEGIN_ir_shl64
BEGIN_ir_shl64(high, low, count) {
    if (count & 32)
        high = low, low = 0;
    if (count &= 31)
        high = high << count | low >> (32 - count), low <<= count;
    RETURN_ir_shl64(high, low);
} }
#endif

#ifdef BEGIN_ir_lshr64
BEGIN_ir_lshr64(high, low, count) {
    if (count & 32)
        low = high, high = 0;
    if (count &= 31)
        low = low >> count | high << (32 - count), high >>= count;
    RETURN_ir_lshr64(high, low);
} }
#endif

#ifdef BEGIN_ir_ashr64
BEGIN_ir_ashr64(high, low, count) {
    if (count & 32)
        low = high, high = (u32)((s32)high >> 31);
    if (count &= 31)
        low = low >> count | high << (32 - count), high = (u32)((s32)high >> count);
    RETURN_ir_ashr64(high, low);
} }
#endif

#ifdef BEGIN_ir_mul64
BEGIN_ir_mul64(a_high, a, b_high, b) {
    u32 low = (u32)(u16)a * (u16)b;
    u32 one = (u32)(u16)(a >> 16) * (u16)b + (low >> 16);
    u32 other = (u32)(u16)a * (u16)(b >> 16) + (u16)one;
    u32 high = (u32)(u16)(a >> 16) * (u16)(b >> 16) + (one >> 16) + (other >> 16);
    RETURN_ir_mul64(high + a_high * b + a * b_high, other << 16 | (u16)low);
} }
#endif

/* Bit 0 of `mode` asks for the remainder, and bit 1 says that the numbers are signed. */
#ifdef BEGIN_ir_divide64
#define IR_NEGATE(high, low) (low = 0 - low, high = ~high + (low == 0))
BEGIN_ir_divide64(high, low, by_high, by, mode) {
    u32 rest_high = 0, rest = 0;
    u8 left, negative = 0;
    if (mode & 2 && (s32)high < 0)
        IR_NEGATE(high, low), negative = 1;
    if (mode & 2 && (s32)by_high < 0)
        IR_NEGATE(by_high, by), negative ^= ~mode & 1;
    for (left = 64; left; left--) {
        rest_high = rest_high << 1 | rest >> 31;
        rest = rest << 1 | high >> 31;
        high = high << 1 | low >> 31;
        low <<= 1;
        if (rest_high > by_high || (rest_high == by_high && rest >= by)) {
            rest_high -= by_high + (rest < by);
            rest -= by;
            low |= 1;
        }
    }
    if (mode & 1)
        high = rest_high, low = rest;
    if (negative)
        IR_NEGATE(high, low);
    RETURN_ir_divide64(high, low);
} }
#endif
