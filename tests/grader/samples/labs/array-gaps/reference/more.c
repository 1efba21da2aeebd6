int calls;
