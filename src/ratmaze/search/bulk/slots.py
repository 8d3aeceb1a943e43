"""Where each field of a situation and of a branch lies, from its first number. Kernels take these from slots.pxd."""

(
    NEXT,  # the situation after it among those of its hash, or 0
    RAT,
    MOVES_LEFT,
    SIZE,  # of its pocket
    BRANCHES,  # where they begin, or 0 until they are worked out
    BRANCHES_END,
    WAS_MET,
    TAILS,  # 0 until they are spelt out. From there on, where each begins in the text, and then where the last ends.
    TAIL_COUNT,
    CELLS,  # the first of its pocket's
) = range(10)

TEXT, TEXT_END, LEADS_TO, BRANCH_FIELDS = range(4)
