#include <criterion/criterion.h>
#include <criterion/new/assert.h>
#include <criterion/new/stream.h>
#include <tools.h>

int cr_user_Point_eq(Point *a, Point *b) {
    return a->x == b->x && a->y == b->y;
}

char *cr_user_Point_tostr(Point *point) {
    char *text;
    cr_asprintf(&text, "(%d, %d)", point->x, point->y);
    return text;
}

static int read_text(void *cookie, void *buffer, size_t *size) {
    const char **rest = cookie;
    *size = strnlen(*rest, *size);
    memcpy(buffer, *rest, *size);
    *rest += *size;
    return 0;
}

Test(new, right) {
    int cells[3], expected[] = {0, 1, 2};
    struct cr_mem ours = {cells, sizeof cells}, theirs = {expected, sizeof expected};
    Point point = {1, 2, 0};
    fill(cells, 3);
    cr_assert(eq(long, twice(2), 4));
    cr_assert(eq(str, shout("a"), "A"));
    cr_assert(eq(mem, ours, theirs));
    cr_assert(eq(int[3], cells, expected));
    cr_assert(eq(type(Point), point, point));
    cr_assert(ieee_ulp_eq(flt, half(1), 0.5f, 2));
    cr_assert(all(lt(int, 1, 2), not(zero(str, "a")), any(eq(int, 1, 2), eq(wcs, L"a", L"a"))));
    cr_expect(none(gt(sz, 1, 2), zero(ptr, cells)));
}

Test(new, stream) {
    const char *first = "abc", *second = "abc";
    struct cr_stream a = {&first, read_text}, b = {&second, read_text};
    cr_stream_init(&a);
    cr_stream_init(&b);
    cr_assert(eq(stream, a, b));
    cr_stream_close(&a);
    cr_stream_close(&b);
}

Test(new, number) {
    cr_assert(eq(int, twice(21), 43), "a message");
}

Test(new, untagged) {
    cr_expect(eq(half(5), 2.0f));
}

Test(new, string) {
    cr_assert(eq(str, shout("a"), "b"));
}

Test(new, null_string) {
    cr_assert(ne(str, shout(NULL), "b"));
}

Test(new, memory) {
    struct cr_mem ours = {"ab", 2}, theirs = {"ac", 2};
    cr_assert(eq(mem, ours, theirs));
}

Test(new, array) {
    int cells[3], expected[] = {0, 7, 2};
    fill(cells, 3);
    cr_assert(eq(int[3], cells, expected));
}

Test(new, structure) {
    Point a = {1, 2, 0}, b = {1, 3, 0};
    cr_assert(eq(type(Point), a, b));
}

Test(new, all_of) {
    cr_assert(all(eq(int, 1, 1), not(lt(int, twice(1), 9))));
}

Test(new, any_of) {
    cr_assert(any(eq(int, 1, 2), eq(int, 3, 4)));
}

Test(new, fatal) {
    cr_fatal("fatal %d", 1);
}
