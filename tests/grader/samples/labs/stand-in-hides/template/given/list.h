typedef struct Node {
    int value;
    struct Node *next;
} Node;

Node *push(Node *list, int value);
int length(const Node *list);
int sum(const Node *list);
int mean(const Node *list);
void list_free(Node *list);
