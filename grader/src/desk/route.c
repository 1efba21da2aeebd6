#include "desk/route.h"

#include "base/list.h"

static const char *const ROUTE_NAMES[] = {"question", "student", "queue", "written"};

typedef struct {
    Route route;
    Place here;
    GArray *places;
    int position;
} Tour;

static void consider(Tour *tour, Place place) {
    const Cell *cell = cell_at(place);
    const bool is_on_route[] = {[BY_QUESTION] = !place.student->is_absent,
                                [BY_STUDENT] = place.question == WHOLE || !place.student->is_absent,
                                [BY_QUEUE] = cell->is_flagged,
                                [BY_WRITTEN] = cell->written != NULL};
    if (place.student == tour->here.student && place.question == tour->here.question) {
        tour->position = (int)tour->places->len;
    } else if (!is_on_route[tour->route]) {
        return;
    }
    g_array_append_val(tour->places, place);
}

/* Absentees are in no pile, but a decision on one of them can be in the queue. */
static void consider_question(Tour *tour, const ClassIndex *index, int question) {
    const bool has_piles = question != WHOLE && tour->route != BY_WRITTEN;
    if (has_piles) {
        const GPtrArray *present = index->by_pile->pdata[question];
        FOR_EACH (Student, student, present) {
            consider(tour, (Place){student, question});
        }
    }
    FOR_EACH (Student, student, index->students) {
        if (!has_piles || student->is_absent) {
            consider(tour, (Place){student, question});
        }
    }
}

GArray *route_through(const ClassIndex *index, Route route, Place here, int *position) {
    const int questions = (int)index->by_pile->len;
    Tour tour = {route, here, g_array_new(FALSE, FALSE, sizeof(Place)), -1};
    if (route == BY_STUDENT) {
        FOR_EACH (Student, student, index->students) {
            for (int question = WHOLE; question < questions; question++) {
                consider(&tour, (Place){student, question});
            }
        }
    }
    for (int question = WHOLE; route != BY_STUDENT && question < questions; question++) {
        if (route == BY_QUEUE || question == here.question) {
            consider_question(&tour, index, question);
        }
    }
    *position = tour.position;
    return tour.places;
}

Place route_place(const GArray *places, int position) {
    return position >= 0 && position < (int)places->len ? g_array_index(places, Place, position)
                                                        : (Place){NULL, WHOLE};
}

Place next_left(const ClassIndex *index, Place here) {
    int position = 0;
    g_autoptr(GArray) places = route_through(index, BY_QUEUE, here, &position);
    for (int step = 1; step <= (int)places->len; step++) {
        const Place next = route_place(places, (position + step) % (int)places->len);
        if (cell_at(next)->is_left) {
            return next;
        }
    }
    return (Place){NULL, WHOLE};
}

char *address_of(const ClassIndex *index, const char *screen, Place place, Route route) {
    GString *address = g_string_new(screen);
    g_string_append_printf(address, "?by=%s", ROUTE_NAMES[route]);
    if (place.question != WHOLE) {
        g_string_append(address, "&question=");
        g_string_append_uri_escaped(address, class_index_question(index, place.question)->id, NULL,
                                    FALSE);
    }
    if (place.student != NULL) {
        g_string_append_printf(address, "&student=%s", place.student->key);
    }
    return g_string_free(address, FALSE);
}

Student *read_student(const ClassIndex *index, const char *key, GError **error) {
    Student *student = g_hash_table_lookup(index->by_key, key);
    if (student == NULL) {
        refuse(error, HTTP_NOT_FOUND, "No student of this class has the key \"%.40s\".", key);
    }
    return student;
}

bool read_place(const ClassIndex *index, const Request *request, Place *place, GError **error) {
    const char *key = request_field(request, "student");
    const char *id = request_field(request, "question");
    *place = (Place){NULL, class_index_position(index, id)};
    if (*id != '\0' && place->question == WHOLE) {
        return refuse(error, HTTP_NOT_FOUND, "This exam has no question \"%.40s\".", id);
    }
    return *key == '\0' || (place->student = read_student(index, key, error)) != NULL;
}

Route read_route(const Request *request) {
    Route route = BY_WRITTEN;
    while (route > BY_QUESTION && !g_str_equal(request_field(request, "by"), ROUTE_NAMES[route])) {
        route--;
    }
    return route;
}
