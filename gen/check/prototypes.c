/* Types and prototypes as the layout spells them, for the generated C and for the user's. */
#include "check/checker.h"

#include <string.h>

bool ts_type_is_spelled(TsSyntax *syntax, const TsCType *type, const char *spelling)
{
    if (g_str_has_suffix(spelling, " *")) {
        bool is_const = g_str_has_prefix(spelling, "const ");
        const char *start = is_const ? spelling + strlen("const ") : spelling;
        g_autofree char *target = g_strndup(start, strlen(start) - strlen(" *"));
        return type->form == TS_FORM_POINTER && type->points_to_const == is_const &&
               ts_type_is_spelled(syntax, type->target, target);
    }
    if (g_strcmp0(type->keyword, spelling) == 0)
        return true;
    const TsCEntity *entity = ts_syntax_find(syntax, spelling);
    return entity && entity->kind == TS_ENTITY_TYPEDEF && entity->type == type;
}

bool ts_prototype_fits(TsSyntax *syntax, const TsPrototype *prototype, const TsCType *type)
{
    if (type->form != TS_FORM_FUNCTION ||
        type->parameters.count != g_strv_length((char **)prototype->parameters))
        return false;
    for (size_t i = 0; i < type->parameters.count; i++)
        if (!ts_type_is_spelled(syntax, type->parameters.items[i], prototype->parameters[i]))
            return false;
    return ts_type_is_spelled(syntax, type->target, prototype->result);
}

const char *ts_prototype_text(TsArena *arena, const TsPrototype *prototype)
{
    g_autofree char *parameters = g_strjoinv(", ", (char **)prototype->parameters);
    return ts_arena_printf(arena, "%s%s%s(%s)", prototype->result,
                           g_str_has_suffix(prototype->result, "*") ? "" : " ", prototype->name,
                           *parameters ? parameters : "void");
}

TsList ts_backend_prototypes(TsArena *arena, const TsBackend *backend)
{
    const TsBackendNames *c = &backend->c;
    const TsInfo *info = &backend->info;
    const TsPrototype fixed[] = {
        {c->register_counters, info, "void", {"uint16_t"}},
        {c->activate, info, "const char *", {"uint32_t", "const uint16_t *", "size_t"}},
        {c->report, info, "void", {"tsm_report *"}},
        {c->enable, info, "bool", {"bool"}},
        {c->enable_timeline, info, "void", {"bool"}},
    };
    TsList prototypes = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        ts_list_add(arena, &prototypes, ts_arena_copy(arena, &fixed[i], sizeof fixed[i]));
    TS_EACH(const TsCategory, category, backend->categories)
        TS_EACH(const TsCounter, counter, category->counters) {
            TsPrototype read = {counter->c_read,
                                &counter->info,
                                "uint32_t",
                                {counter->cores > 1 ? "unsigned" : NULL}};
            ts_list_add(arena, &prototypes, ts_arena_copy(arena, &read, sizeof read));
        }
    return prototypes;
}
