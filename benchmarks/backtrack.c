/* The usual program for the puzzle: plain backtracking, and a buffered line for each route.
 *
 *     cc -O3 -DMOVES=4 -DMAX_MOVES=0 -DROWS=7 -DCOLS=7 backtrack.c && ./a.out LIMIT < cells
 *
 * MOVES is 2 (right and down), 4 or 8. MAX_MOVES and LIMIT are 0 for none. The input is a 0 or 1 for each cell. The
 * output is that of `ratmaze list --format directions`. The sizes are constants, so that the compiler can do its best.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STRIDE = COLS + 2, CELLS = (ROWS + 2) * STRIDE, GOAL = ROWS * STRIDE + COLS, FULL = 1 << 16 };
static const char names[8][3] = {"R", "D", "L", "U", "SE", "SW", "NW", "NE"};
static const int offsets[8] = {1, STRIDE, -1, -STRIDE, STRIDE + 1, STRIDE - 1, -STRIDE - 1, 1 - STRIDE};
static char is_open[CELLS], is_free[CELLS], line[3 * CELLS], buffer[FULL + 3 * CELLS];
static size_t used;
static long long limit;

static void flush(void) {
    fwrite(buffer, 1, used, stdout);
    used = 0;
}

static void search(int at, int depth, int length) {
    if (at == GOAL) {
        length -= MOVES == 8; /* the last comma */
        memcpy(buffer + used, line, length);
        used += length;
        buffer[used++] = '\n';
        if (used >= FULL) flush();
        if (--limit == 0) flush(), exit(0);
        return;
    }
    int down = ROWS - at / STRIDE, right = COLS - at % STRIDE;
    if (MAX_MOVES && depth + (MOVES < 8 ? down + right : down > right ? down : right) > MAX_MOVES) return;
    if (MOVES > 2) is_free[at] = 0;
#pragma GCC unroll 8
    for (int move = 0; move < MOVES; move++) {
        int next = at + offsets[move], end = length;
        if (!is_free[next]) continue;
        if (move >= 4 && !(is_open[at + offsets[move - 4]] && is_open[at + offsets[(move - 3) % 4]])) continue;
        line[end++] = names[move][0];
        if (move >= 4) line[end++] = names[move][1];
        if (MOVES == 8) line[end++] = ',';
        search(next, depth + 1, end);
    }
    if (MOVES > 2) is_free[at] = 1;
}

int main(int count, char **arguments) {
    limit = count > 1 ? atoll(arguments[1]) : 0;
    for (int row = 1; row <= ROWS; row++)
        for (int col = 1, cell; col <= COLS && scanf("%d", &cell) == 1; col++) is_open[row * STRIDE + col] = cell;
    memcpy(is_free, is_open, CELLS);
    search(STRIDE + 1, 0, 0);
    flush();
}
