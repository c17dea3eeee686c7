#include "site/diagram.h"
#include "support/support.h"

enum {
    BOX_HEIGHT = 26
};

static TsBox *random_tree(TsArena *arena, GRand *random, TsList *boxes, int depth)
{
    TsBox *box = TS_NEW(arena, TsBox, 1);
    box->label = ts_arena_printf(arena, "%0*d", g_rand_int_range(random, 1, 70), 0);
    ts_list_add(arena, boxes, box);
    for (int i = depth > 0 ? g_rand_int_range(random, 0, 4) : 0; i > 0; i--)
        ts_list_add(arena, &box->children, random_tree(arena, random, boxes, depth - 1));
    return box;
}

static int64_t number(const TsObject *object, const char *key)
{
    return ts_object_find(object, ts_key(key))->number;
}

static void expect_inside(const TsBox *box, const TsObject *diagram)
{
    ck_assert(box->x - box->width / 2 >= 0 && box->y - BOX_HEIGHT / 2 >= 0);
    ck_assert(box->x + box->width / 2 <= number(diagram, "width"));
    ck_assert(box->y + BOX_HEIGHT / 2 <= number(diagram, "height"));
}

START_TEST(boxes_never_overlap_or_leave_the_picture)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned upright_count = 0;
    for (int round = 0; round < 300; round++) {
        g_autoptr(TsArena) arena = ts_arena_new();
        TsList boxes = {0};
        TsBox *targets = random_tree(arena, random, &boxes, 3);
        TsBox *sources = random_tree(arena, random, &boxes, 3);
        sources->label = targets->label;
        TsObject *diagram = ts_object_new(arena);
        ts_diagram_draw(diagram, targets, sources);
        upright_count += number(diagram, "is_upright") != 0;

        TS_EACH(TsBox, a, boxes) {
            expect_inside(a, diagram);
            TS_EACH(TsBox, b, boxes) {
                bool overlap =
                    2 * abs(a->x - b->x) < a->width + b->width && abs(a->y - b->y) < BOX_HEIGHT;
                bool are_one =
                    a == b || (a == targets && b == sources) || (a == sources && b == targets);
                if (overlap != are_one)
                    ck_abort_msg("round %d: boxes at %d,%d and %d,%d", round, a->x, a->y, b->x,
                                 b->y);
            }
        }
    }
    ck_assert(upright_count > 20 && upright_count < 280);
}
END_TEST

void ts_add_tests(TCase *tests)
{
    tcase_add_test(tests, boxes_never_overlap_or_leave_the_picture);
}
