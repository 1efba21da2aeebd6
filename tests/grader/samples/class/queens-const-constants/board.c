/* Steps 3, 4 and 6 to 11: the board.
 * A line such as (void)b; only silences a warning: remove it once you use b. */
#include "board.h"

/* Step 10. One colour for each column: all different, none black or white.
 * TODO: choose them. */
const Color colors[n] = {BLACK};

/* Step 3. Makes b a fresh board, where black and white cases alternate. */
void init(Board *b)
{
    // The parity picks one of the two shades.
    const Color shades[2] = {BLACK, WHITE};
    int line, column;
    for (line = 0; line < n; line++)
    {
        Color *cells = b->cases[line];
        for (column = 0; column < n; column++)
        {
            cells[column] = shades[(line ^ column) & 1];
        }
    }
}

/* Step 4. Draws one case in its colour, z - 1 pixels wide and high, within the z by z square
 * whose top left pixel is (border + col * z, border + row * z). */
void drawCase(const Board *b, int row, int col)
{
    // One pixel less leaves a grey line.
    const Color *cells = b->cases[row];
    const int left = col * z, top = row * z, size = z - 1;
    fillRect(left + border, top + border, size, size, cells[col]);
}

/* Step 4. Draws all the cases of b. */
void draw(const Board *b)
{
    int line, column;
    for (line = n - 1; line >= 0; line--)
    {
        for (column = n - 1; column >= 0; column--)
        {
            drawCase(b, line, column);
        }
    }
}

/* Step 6. If the pixel (x, y) is on the board, stores its case in *row and *col and returns true.
 * Returns false anywhere else, the border included. */
bool getCase(int x, int y, int *row, int *col)
{
    // Last pixel of the board, in both directions.
    const int last = n * z + border - 1;
    const bool inside = border <= x && x <= last && border <= y && y <= last;
    if (inside)
    {
        *col = n - 1 - (last - x) / z;
        *row = n - 1 - (last - y) / z;
    }
    return inside;
}

/* Step 7. Stores the centre of a case in *x and *y, to within a pixel. */
void centerCase(int row, int col, int *x, int *y)
{
    // Counted in half cases.
    *x = (2 * col + 1) * z / 2 + border;
    *y = (2 * row + 1) * z / 2 + border;
}

/* Step 8. Tells whether a case is free, that is, white or black. */
bool isFree(const Board *b, int row, int col)
{
    const Color *cells = b->cases[row];
    return (cells[col] == WHITE) || (cells[col] == BLACK);
}

/* Step 9. Returns the number of free cases. */
int nFree(const Board *b) {
    /* TODO: replace this body. */
    (void)b;
    return 0;
}

/* Step 11. Goes from (row, col) to the edge by steps of col += dx and row += dy, and paints the
 * free cases in the colour of the starting column. A painted case keeps its colour and does not
 * stop the line. The starting case may be painted or not. */
void forbidLine(Board *b, int row, int col, int dx, int dy) {
    /* TODO: replace this body. */
    (void)b;
    (void)row;
    (void)col;
    (void)dx;
    (void)dy;
}

/* Step 11. Places a queen on the free case (row, col): paints that case, and each free case that
 * she threatens, in colors[col]. Uses forbidLine for each of the eight directions. */
void forbid(Board *b, int row, int col) {
    /* TODO: replace this body. */
    (void)b;
    (void)row;
    (void)col;
}
