#ifndef CONSTANTS_H
#define CONSTANTS_H

#define n 8       // nombre de cases sur un côté
#define border 20 // marge en pixels
#define z 100     // côté d'une case en pixels

#define COTE_FENETRE (n * z + 2 * border)

#endif
