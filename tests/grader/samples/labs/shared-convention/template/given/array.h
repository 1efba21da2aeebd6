typedef struct {
    int *cells;
    int count;
    int room;
} Array;

Array *start(void);
void append(Array *array, int value);
void finish(Array *array);
