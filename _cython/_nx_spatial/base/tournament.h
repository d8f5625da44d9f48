/* The inner loop of base/tournament.pxd. It is fast only if it compiles to conditional moves. */
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, tie;
} Player;

/* Put a player at a leaf, and play its matches up to the root. */
static inline void replay(Player *tree, size_t index, uint64_t key, uint64_t tie) {
    for (; index > 1; index >>= 1) {
        const Player rival = tree[index ^ 1];
        tree[index].key = key;
        tree[index].tie = tie;
#if defined(__GNUC__) && defined(__x86_64__)
        uint64_t scratch = rival.key;
        __asm__("cmp %[tie], %[rival_tie]\n\t"
                "sbb %[key], %[scratch]\n\t"
                "cmovc %[rival_key], %[key]\n\t"
                "cmovc %[rival_tie], %[tie]"
                : [key] "+&r"(key), [tie] "+&r"(tie), [scratch] "+&r"(scratch)
                : [rival_key] "r"(rival.key), [rival_tie] "r"(rival.tie)
                : "cc");
#else
        const uint64_t beaten = 0 - (uint64_t)((rival.key < key) | ((rival.key == key) & (rival.tie < tie)));
        key ^= (key ^ rival.key) & beaten;
        tie ^= (tie ^ rival.tie) & beaten;
#endif
    }
    tree[1].key = key;
    tree[1].tie = tie;
}
