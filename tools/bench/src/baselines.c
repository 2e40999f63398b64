/* What the game's Rust is measured against. Light (row, column) is bit 5 * row + column.
   The benchmark puts the tables INVERSE, QUIET and ONES ahead of this file. */

#define UNSOLVABLE 0xFFFFFFFFul

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned long u32;

static inline u8 ones(u32 set)
{
    u16 high = set >> 16, low = set;
    return ONES[high >> 8] + ONES[high & 255] + ONES[low >> 8] + ONES[low & 255];
}

/* Our own method: add up the inverse four lights at a time, then try the three quiet patterns. */
u32 solve_by_inverse(u32 lights)
{
    u16 high = lights >> 16, low = lights;
    u32 presses = INVERSE[0][low & 15] ^ INVERSE[1][low >> 4 & 15] ^ INVERSE[2][low >> 8 & 15]
        ^ INVERSE[3][low >> 12] ^ INVERSE[4][high & 15] ^ INVERSE[5][high >> 4 & 15]
        ^ INVERSE[6][high >> 8];
    if (presses >= 1ul << 25)
        return UNSOLVABLE;

    u32 best = presses;
    u8 fewest = ones(presses);
    for (int i = 0; i < 3; i++) {
        u32 other = presses ^ QUIET[i];
        u8 count = ones(other);
        if (count < fewest) {
            best = other;
            fewest = count;
        }
    }
    return best;
}

/* What some presses in a row flip in that same row. */
#define SPREAD(p) (((p) ^ (p) << 1 ^ (p) >> 1) & 31)
#define FOUR(p) SPREAD(p), SPREAD(p + 1), SPREAD(p + 2), SPREAD(p + 3)
static const u8 ACROSS[32] = {
    FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16), FOUR(20), FOUR(24), FOUR(28),
};

/* The 1999 method: try every top row, and press under each light that is left on. */
u32 solve_by_chasing(u32 lights)
{
    u16 row0 = lights & 31, row1 = lights >> 5 & 31, row2 = lights >> 10 & 31;
    u16 row3 = lights >> 15 & 31, row4 = lights >> 20;
    u32 best = UNSOLVABLE;
    u8 fewest = 26;
    for (u16 p0 = 0; p0 < 32; p0++) {
        u16 p1 = row0 ^ ACROSS[p0];
        u16 p2 = row1 ^ p0 ^ ACROSS[p1];
        u16 p3 = row2 ^ p1 ^ ACROSS[p2];
        u16 p4 = row3 ^ p2 ^ ACROSS[p3];
        if (row4 ^ p3 ^ ACROSS[p4])
            continue;
        u8 count = ONES[p0] + ONES[p1] + ONES[p2] + ONES[p3] + ONES[p4];
        if (count < fewest) {
            fewest = count;
            best = (u32)(p4 << 5 | p3) << 15 | (p2 << 10 | p1 << 5 | p0);
        }
    }
    return best;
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
        for (u16 left = 25; left > 25 - minimum; left--) {
            state = (u32)(u16)state * 36969u + (state >> 16);
            u16 pick = (u32)(u16)state * left >> 16;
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
