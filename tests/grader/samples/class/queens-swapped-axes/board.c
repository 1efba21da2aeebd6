/* Steps 3, 4 and 6 to 11: the board.
 * A line such as (void)b; only silences a warning: remove it once you use b. */
#include "board.h"

/* Step 10. One colour for each column: all different, none black or white. */
const Color colors[n] = {0xAA0000, 0x00AA00, 0x0000AA, 0xAAAA00, 0x00AAAA, 0xAA00AA, 0xFF8888, 0x8888FF};

/* Step 3. Makes b a fresh board, where black and white cases alternate. */
void init(Board *b)
{
	/* blanc quand les deux indices ont la même parité */
	for (int i = 0; i != n; ++i)
		for (int j = 0; j != n; ++j)
			if (i % 2 == j % 2)
				b->cases[i][j] = WHITE;
			else
				b->cases[i][j] = BLACK;
}

/* Step 4. Draws one case in its colour, z - 1 pixels wide and high, within the z by z square
 * whose top left pixel is (border + col * z, border + row * z). */
void drawCase(const Board *b, int row, int col)
{
	/* coin en haut à gauche */
	int x = z * row + border;
	int y = z * col + border;
	fillRect(x, y, z - 1, z - 1, b->cases[row][col]);
}

/* Step 4. Draws all the cases of b. */
void draw(const Board *b)
{
	/* colonne par colonne */
	for (int j = 0; j != n; ++j)
		for (int i = 0; i != n; ++i)
			drawCase(b, i, j);
}

/* Step 6. If the pixel (x, y) is on the board, stores its case in *row and *col and returns true.
 * Returns false anywhere else, the border included. */
bool getCase(int x, int y, int *row, int *col)
{
	/* on retire d'abord la marge */
	x -= border;
	y -= border;
	*col = x / z;
	*row = y / z;
	return x >= 0 && y >= 0 && *col < n && *row < n;
}

/* Step 7. Stores the centre of a case in *x and *y, to within a pixel. */
void centerCase(int row, int col, int *x, int *y)
{
	*y = border + (row + 0.5) * z;
	*x = border + (col + 0.5) * z;
}

/* Step 8. Tells whether a case is free, that is, white or black. */
bool isFree(const Board *b, int row, int col)
{
	Color teinte = b->cases[row][col];
	return !(teinte != BLACK && teinte != WHITE);
}

/* Step 9. Returns the number of free cases. */
int nFree(const Board *b)
{
	int libres = 0; /* le compteur de cases */
	for (int j = n; j--;)
		for (int i = n; i--;)
			libres += isFree(b, i, j) ? 1 : 0;
	return libres;
}

/* Step 11. Goes from (row, col) to the edge by steps of col += dx and row += dy, and paints the
 * free cases in the colour of the starting column. A painted case keeps its colour and does not
 * stop the line. The starting case may be painted or not. */
void forbidLine(Board *b, int row, int col, int dx, int dy)
{
	/* on avance jusqu'au bord */
	for (int i = row, j = col; i > -1 && j > -1 && i < n && j < n; i += dy, j += dx)
		b->cases[i][j] = isFree(b, i, j) ? colors[col] : b->cases[i][j];
}

/* Step 11. Places a queen on the free case (row, col): paints that case, and each free case that
 * she threatens, in colors[col]. Uses forbidLine for each of the eight directions. */
void forbid(Board *b, int row, int col)
{
	/* les huit directions */
	static const int sens[] = {1, 0, -1, 0, 1, 1, -1, -1, 1};
	for (int d = 0; d != 8; ++d)
		forbidLine(b, row, col, sens[d], sens[d + 1]);
}
