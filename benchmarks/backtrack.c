/* The usual program for the puzzle: plain backtracking, and a buffered line for each route.
 *
 *     backtrack MOVES MAX_MOVES LIMIT < maze
 *
 * MOVES is RD, 4 or 8. MAX_MOVES and LIMIT are 0 for none. The maze is its rows and columns, then a 0 or 1 for each
 * cell. The output is that of `ratmaze list --format directions`.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *names[8] = {"R", "D", "L", "U", "SE", "SW", "NW", "NE"};
static int offsets[8], stride, goal, max_moves;
static long long limit;
static char *wall, *visited, *line;

static void found(int length) {
    line[length] = '\n';
    fwrite_unlocked(line, 1, length + 1, stdout);
    if (--limit == 0) exit(0);
}

/* A copy for each set of moves, so that the compiler can unroll its loop. A diagonal may pass no wall. */
#define SEARCH(name, moves)                                                                            \
    static void name(int at, int depth, int length) {                                                  \
        if (at == goal) return found(length - (moves == 8));                                           \
        if (max_moves && depth + least(at, moves) > max_moves) return;                                 \
        visited[at] = 1;                                                                               \
        for (int move = 0; move < moves; move++) {                                                     \
            int next = at + offsets[move], end = length;                                               \
            if (visited[next]) continue;                                                               \
            if (move >= 4 && (wall[at + offsets[move - 4]] || wall[at + offsets[(move - 3) % 4]])) continue; \
            line[end++] = names[move][0];                                                              \
            if (move >= 4) line[end++] = names[move][1];                                               \
            if (moves == 8) line[end++] = ',';                                                         \
            name(next, depth + 1, end);                                                                \
        }                                                                                              \
        visited[at] = 0;                                                                               \
    }

/* The fewest moves to the goal, were there no walls. */
static int least(int at, int moves) {
    int down = goal / stride - at / stride, right = goal % stride - at % stride;
    return moves < 8 ? down + right : down > right ? down : right;
}

SEARCH(right_down, 2)
SEARCH(four_ways, 4)
SEARCH(eight_ways, 8)

int main(int count, char **arguments) {
    static char buffer[1 << 18];
    int rows, cols, open;
    if (count != 4 || scanf("%d %d", &rows, &cols) != 2) return 2;
    max_moves = atoi(arguments[2]), limit = atoll(arguments[3]);
    stride = cols + 2, goal = rows * stride + cols;
    size_t size = (size_t)(rows + 2) * stride;
    wall = memset(malloc(size), 1, size), line = malloc(3 * size);
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols && scanf("%d", &open) == 1; col++) wall[row * stride + col] = !open;
    visited = memcpy(malloc(size), wall, size);
    memcpy(offsets, (int[]){1, stride, -1, -stride, stride + 1, stride - 1, -stride - 1, 1 - stride}, sizeof offsets);
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    (arguments[1][0] == 'R' ? right_down : arguments[1][0] == '4' ? four_ways : eight_ways)(stride + 1, 0, 0);
    return 0;
}
