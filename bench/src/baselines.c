/* What the game's Rust is measured against. Light (row, column) is bit 5 * row + column.
   The benchmark writes tables.h, with INVERSE_0 to INVERSE_5, the QUIET patterns and ONES. */

#define UNSOLVABLE 0xFFFFFFFFul

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned long u32;

#include "tables.h"

static inline u8 ones(u32 set)
{
    u16 high = set >> 16, low = set;
    return ONES[high >> 8] + ONES[high & 255] + ONES[low >> 8] + ONES[low & 255];
}

/* Within class A or B no two lights are 16 apart, so the halves can be laid over each other. */
static inline u8 ones_in_class(u32 set)
{
    u16 folded = set | set >> 16;
    return ONES[folded >> 8] + ONES[folded & 255];
}

/* Our own method: add up columns of the inverse, four lights at a time. A column also has the
   presses of class C gathered in bits 24 to 27, and two parity checks above. Each quiet pattern is
   two classes, and is worth adding if over half of it is pressed. */
u32 solve_by_inverse(u32 lights)
{
    u32 high = lights >> 16;
    u32 presses = INVERSE_0[lights & 15] ^ INVERSE_1[lights >> 4 & 15] ^ INVERSE_2[lights >> 8 & 15]
        ^ INVERSE_3[lights >> 12 & 15] ^ INVERSE_4[high & 15] ^ INVERSE_5[high >> 4];
    if (presses >= 1ul << 28)
        return UNSOLVABLE;

    u8 a = ones_in_class(presses & QUIET_AB & QUIET_AC);
    u8 b = ones_in_class(presses & QUIET_AB & QUIET_BC);
    u8 c = ONES[presses >> 24];
    u32 pattern = 0;
    signed char most = 0, excess;
    if ((excess = a + b - 8) > most)
        most = excess, pattern = QUIET_AB;
    if ((excess = a + c - 6) > most)
        most = excess, pattern = QUIET_AC;
    if ((excess = b + c - 6) > most)
        pattern = QUIET_BC;
    return (presses & 0x1FFFFFF) ^ pattern;
}

/* What some presses in a row flip in that same row. Rows are kept multiplied by four, so that each
   is its own offset in this table: the 68000 cannot scale an index. */
#define SPREAD(p) (4 * (((p) ^ (p) << 1 ^ (p) >> 1) & 31))
#define FOUR(p) SPREAD(p), SPREAD(p + 1), SPREAD(p + 2), SPREAD(p + 3)
static const u32 SPREADS[32] = {
    FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16), FOUR(20), FOUR(24), FOUR(28),
};
#define ACROSS(row) (*(const u32 *)((const char *)SPREADS + (row)))

/* The 1999 method: try every top row, and press under each light that is left on. */
u32 solve_by_chasing(u32 lights)
{
    u32 row0 = lights << 2 & 124, row1 = lights >> 3 & 124, row2 = lights >> 8 & 124;
    u32 row3 = lights >> 13 & 124, row4 = lights >> 18 & 124;
    u32 best = UNSOLVABLE;
    u8 fewest = 26;
    for (u32 p0 = 0; p0 < 128; p0 += 4) {
        u32 p1 = row0 ^ ACROSS(p0);
        u32 p2 = row1 ^ p0 ^ ACROSS(p1);
        u32 p3 = row2 ^ p1 ^ ACROSS(p2);
        u32 p4 = row3 ^ p2 ^ ACROSS(p3);
        if (__builtin_expect(row4 != (p3 ^ ACROSS(p4)), 1))
            continue;
        u8 count = ONES[p0] + ONES[p1] + ONES[p2] + ONES[p3] + ONES[p4];
        if (count < fewest) {
            fewest = count;
            best = (((p4 << 5 | p3) << 5 | p2) << 5 | p1) << 3 | p0 >> 2;
        }
    }
    return best;
}

/* One instruction, where GCC would call its 32-bit multiply. */
static inline u32 times(u32 low_half, u16 factor)
{
    __asm__("mulu.w %1,%0" : "+d"(low_half) : "di"(factor) : "cc");
    return low_half;
}

/* The 1999 method: press that many different lights, and start again unless they are a shortest
   solution. The numbers come from a multiply-with-carry generator, one 16-bit multiply each. */
u32 deal_by_retrying(u32 minimum, u32 *seed)
{
    const u32 not_left = 0x1EF7BDE, not_right = 0x0F7BDEF, all = 0x1FFFFFF;
    u32 state = *seed, order[25];
    for (int i = 0; i < 25; i++)
        order[i] = 1ul << i;

    for (;;) {
        u32 presses = 0;
        for (u32 left = 25; left > 25 - minimum; left--) {
            state = times(state, 36969) + (state >> 16);
            u32 pick = times(state, left) >> 16;
            u32 light = order[pick];
            order[pick] = order[left - 1];
            order[left - 1] = light;
            presses |= light;
        }
        u32 lights = (presses ^ presses << 5 ^ presses >> 5 ^ (presses & not_right) << 1
            ^ (presses & not_left) >> 1) & all;
        if (ones(solve_by_chasing(lights)) == minimum) {
            *seed = state;
            return lights;
        }
    }
}
