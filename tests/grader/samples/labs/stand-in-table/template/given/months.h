extern int days[12];

int is_month(int month);
int length(int month);
int total(int months);
