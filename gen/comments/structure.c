/* Goes through each file's comments and declarations in order, keeping track of the groups that
 * are open. */
#include "comments/project.h"
#include "comments/render.h"

#include <string.h>

/* What `@{` opened. */
typedef struct {
    TsSymbol *group;        /* the group that its declarations join, or NULL */
    TsSymbol *member_group; /* likewise */
    const TsDeclaration *scope;
    bool is_braced; /* a `\name` without braces lasts until the next one */
    const TsSymbol *last_documented;
} Range;

typedef struct {
    TsSymbol *group, *member;
} Membership;

typedef struct {
    TsComments *comments;
    GArray *memberships; /* those by braces, which count only where no `\ingroup` does */
    GArray *ranges;
    TsSymbol *last_group; /* the group that a `@{` would now open */
    bool is_hidden;       /* by `\cond` */
} Reader;

static Range *top(const Reader *reader)
{
    return reader->ranges->len ? &g_array_index(reader->ranges, Range, reader->ranges->len - 1)
                               : NULL;
}

static void pop(Reader *reader)
{
    if (reader->ranges->len)
        g_array_set_size(reader->ranges, reader->ranges->len - 1);
}

static bool is_class_body(const TsDeclaration *scope)
{
    return scope && scope->kind != TS_DECLARES_NAMESPACE;
}

static void push(Reader *reader, TsSymbol *group, TsSymbol *member_group, const TsPassage *passage,
                 bool is_braced)
{
    const TsDeclaration *scope = passage->comment ? passage->comment->scope : NULL;
    /* The members of a class stay with it, whichever group is open around it. */
    const Range *outer = top(reader);
    if (!group && outer && (outer->scope == scope || !is_class_body(scope)))
        group = outer->group;
    Range range = {
        .group = group, .member_group = member_group, .scope = scope, .is_braced = is_braced};
    g_array_append_val(reader->ranges, range);
}

static void join_open_group(Reader *reader, TsSymbol *symbol)
{
    Membership membership = {top(reader) ? top(reader)->group : NULL, symbol};
    if (membership.group && membership.group != symbol)
        g_array_append_val(reader->memberships, membership);
}

static void end_unbraced(Reader *reader)
{
    if (top(reader) && !top(reader)->is_braced)
        pop(reader);
}

static TsSymbol *start_member_group(Reader *reader, const TsPassage *passage, const TsPiece *piece)
{
    end_unbraced(reader);
    reader->last_group = NULL;
    TsSymbol *group = ts_symbols_add(reader->comments->symbols, TS_SYMBOL_MEMBER_GROUP, "",
                                     ts_title_text(reader->comments, piece), NULL);
    push(reader, NULL, group, passage, false);
    return group;
}

static void open_range(Reader *reader, const TsPassage *passage, TsSymbol *named_group)
{
    if (reader->last_group) {
        end_unbraced(reader);
        push(reader, g_steal_pointer(&reader->last_group), NULL, passage, true);
        return;
    }
    if (top(reader) && !top(reader)->is_braced)
        top(reader)->is_braced = true;
    else
        push(reader, NULL, NULL, passage, true);
    top(reader)->group = named_group ? named_group : top(reader)->group;
}

/* Returns the first of the groups. */
static TsSymbol *join_groups(Reader *reader, TsSymbol *subject, const TsPiece *piece)
{
    TsSymbols *symbols = reader->comments->symbols;
    TsSymbol *first = NULL;
    g_auto(GStrv) ids = g_strsplit(piece->text, " ", -1);
    for (char **id = ids; *id; id++) {
        TsSymbol *group = ts_symbols_find_label(symbols, TS_SYMBOL_GROUP, *id);
        if (!group && **id)
            ts_warn(reader->comments->workers, piece, "there is no group '%s'", *id);
        if (!group || group->is_external)
            continue;
        first = first ? first : group;
        if (subject && subject->kind == TS_SYMBOL_MEMBER_GROUP && top(reader))
            top(reader)->group = first;
        else if (subject)
            ts_symbols_add_to_group(symbols, group, subject);
    }
    return first;
}

static void relate(Reader *reader, TsSymbol *subject, const TsPiece *piece)
{
    TsSymbol *owner =
        ts_symbols_find(reader->comments->symbols, subject->parent, piece->word, NULL);
    if (owner && owner->kind == TS_SYMBOL_TYPEDEF && owner->declaration)
        owner = ts_symbols_of(reader->comments->symbols, owner->declaration->defined_type);
    if (owner && ts_symbol_is_class(owner) && !owner->is_external &&
        !ts_symbol_is_compound(subject) && owner != subject->parent) {
        subject->related_to = owner;
        subject->is_also_related = ts_piece_has_label(piece, "also");
    }
}

static void set_property(Reader *reader, TsSymbol *subject, const TsPiece *piece)
{
    if (piece->kind == TS_PIECE_RELATES)
        relate(reader, subject, piece);
    else if (piece->kind == TS_PIECE_INITIALIZER && ts_piece_has_label(piece, "hideinitializer"))
        subject->hides_initialiser = true;
    else if (piece->kind == TS_PIECE_INITIALIZER)
        subject->shows_initialiser = true;
    else if (piece->kind == TS_PIECE_ACCESS)
        subject->access = ts_piece_has_label(piece, "private")     ? TS_ACCESS_PRIVATE
                          : ts_piece_has_label(piece, "protected") ? TS_ACCESS_PROTECTED
                                                                   : TS_ACCESS_PUBLIC;
}

/* The class decides a member's access, not a comment on a definition elsewhere. */
static bool is_outside_its_class(const TsSymbol *subject, const TsPassage *part)
{
    return subject->parent && ts_symbol_is_class(subject->parent) && part->comment &&
           part->comment->target && part->comment->target != subject->declaration &&
           part->comment->target == subject->definition;
}

/* As in Doxygen, a member is documented in the last group that its comment names. */
static void put_last_first(TsSymbolList groups)
{
    if (groups.count < 2)
        return;
    TsSymbol *last = groups.items[groups.count - 1];
    groups.items[groups.count - 1] = groups.items[0];
    groups.items[0] = last;
}

static void follow_commands(Reader *reader, TsSymbol *subject, const TsPassage *part)
{
    TsSymbol *named_group = NULL;
    bool chooses_home = subject && !ts_symbol_is_compound(subject) && subject->groups.count == 0;
    for (const TsPiece *piece = part->pieces; piece < part->pieces + part->count; piece++) {
        if (piece->kind == TS_PIECE_INGROUP) {
            named_group = join_groups(reader, subject, piece);
            if (chooses_home)
                put_last_first(subject->groups);
        } else if (piece->kind == TS_PIECE_OPEN) {
            open_range(reader, part, named_group);
        } else if (piece->kind == TS_PIECE_CLOSE) {
            end_unbraced(reader);
            pop(reader);
            reader->last_group = NULL;
        } else if (subject &&
                   !(piece->kind == TS_PIECE_ACCESS && is_outside_its_class(subject, part))) {
            set_property(reader, subject, piece);
        }
    }
}

static bool names_subject(const TsPiece *piece)
{
    return piece->kind >= TS_PIECE_GROUP && piece->kind <= TS_PIECE_MEMBER_GROUP &&
           (piece->kind != TS_PIECE_OVERLOAD || *piece->text);
}

/* A licence at the top of a file is not about the namespace that happens to follow it. */
static bool is_licence(const TsPassage *part)
{
    const TsPiece *piece = part->pieces, *end = piece + part->count;
    while (piece < end && !ts_piece_is_visible(piece))
        piece++;
    return piece < end && (g_str_has_prefix(piece->source, "Copyright ") ||
                           g_str_has_prefix(piece->source, "SPDX-"));
}

/* As in Doxygen, a comment on `class A;` is only a remark, unless that is a template. */
static TsSymbol *announced_template(const TsComments *comments, const TsDeclaration *declaration)
{
    if (!declaration || declaration->kind > TS_DECLARES_UNION ||
        !(declaration->flags & TS_IS_TEMPLATE) || declaration->specialisation.count > 0)
        return NULL;
    const TsSymbol *scope = ts_symbols_of(comments->symbols, declaration->scope);
    TsSymbol *found = ts_symbols_find(comments->symbols, scope, declaration->name, NULL);
    return found && found->declaration && found->parent == scope ? found : NULL;
}

static TsSymbol *declared_subject(TsComments *comments, const TsPassage *part)
{
    TsSymbol *subject = ts_symbols_of(comments->symbols, part->comment->target);
    subject = subject ? subject : announced_template(comments, part->comment->target);
    if (!subject || !is_licence(part))
        return subject;
    ts_doc_record_get(comments, subject)->follows_licence = true;
    return NULL;
}

static TsSymbol *find_subject(Reader *reader, const TsPassage *part, const TsPiece *command)
{
    TsComments *comments = reader->comments;
    if (!command && !part->comment)
        return g_hash_table_lookup(comments->file_pages, part->file->path);
    if (!command)
        return declared_subject(comments, part);
    if (command->kind == TS_PIECE_MEMBER_GROUP)
        return start_member_group(reader, part, command);
    TsSymbol *subject = ts_subject_find(comments, part, command);
    if (!subject)
        return NULL;
    subject->is_documented |= command->kind == TS_PIECE_FILE;
    if (command->kind == TS_PIECE_GROUP)
        reader->last_group = subject;
    if (subject->kind != TS_SYMBOL_EXAMPLE &&
        !(subject->parent && ts_symbol_is_class(subject->parent)) &&
        subject->kind != TS_SYMBOL_ENUMERATOR)
        join_open_group(reader, subject);
    return subject;
}

/* A comment beside a parameter reads as if it followed `\param`. */
static TsPassage as_parameter(TsArena *arena, const TsPassage *part)
{
    TsPassage result = {.comment = part->comment, .file = part->file, .count = part->count + 1};
    result.pieces = TS_NEW(arena, TsPiece, result.count);
    memcpy(result.pieces + 1, part->pieces, part->count * sizeof(TsPiece));
    TsPiece *head = result.pieces;
    *head = head[1];
    head[1].level = 0;
    head->kind = TS_PIECE_PARAM;
    head->command = ts_command_find("param", strlen("param"));
    head->word = head->source = part->comment->parameter;
    head->length = strlen(head->word);
    TsPiece *text = part->count > 1 ? &head[2] : NULL;
    if (text && text->kind == TS_PIECE_MARKDOWN && *text->source == '[') {
        size_t length = 1 + strspn(text->source + 1, "inout, ");
        if (length < text->length && text->source[length] == ']') {
            head->option = ts_arena_copy(arena, text->source + 1, length - 1);
            text->source += length + 1;
            text->length -= length + 1;
        }
    }
    return result;
}

/* Reads a part of a comment that has one subject, which @p command names unless it is NULL. */
static void read_part(Reader *reader, TsPassage part, const TsPiece *command)
{
    TsComments *comments = reader->comments;
    const TsComment *comment = part.comment;
    TsOrigin *origin = TS_NEW(comments->workers->arena, TsOrigin, 1);
    origin->file = part.file;
    origin->target = comment && !command ? comment->target : NULL;
    origin->scope = comment ? ts_symbols_of(comments->symbols, comment->scope) : NULL;
    origin->scope = origin->scope ? origin->scope : ts_symbols_file(comments->symbols, part.file);
    for (size_t i = 0; i < part.count; i++)
        part.pieces[i].origin = origin;

    TsSymbol *subject = find_subject(reader, &part, command);
    origin->owner = subject;
    if (subject && subject->declaration)
        origin->scope = subject;
    follow_commands(reader, subject, &part);
    if (!subject ||
        (!command && comment && comment->in_body && comments->config->hide_in_body_docs))
        return;
    if (!command && comment && comment->parameter)
        part = as_parameter(comments->workers->arena, &part);
    ts_doc_record_add(comments, subject, &part);
    if (command && command->kind == TS_PIECE_EXAMPLE)
        ts_doc_record_add_example(comments, subject, command);
}

static void read_passage(Reader *reader, const TsPassage *passage)
{
    TsPassage part = *passage;
    const TsPiece *command = NULL;
    bool has_subject = !passage->comment; /* a Markdown file is a page from its start */
    for (TsPiece *piece = passage->pieces; piece < passage->pieces + passage->count; piece++) {
        if (!names_subject(piece))
            continue;
        if (has_subject) {
            part.count = (size_t)(piece - part.pieces);
            read_part(reader, part, command);
            part.pieces = piece;
        }
        command = piece;
        has_subject = true;
    }
    part.count = (size_t)(passage->pieces + passage->count - part.pieces);
    if (part.count)
        read_part(reader, part, command);
}

static bool is_within(const TsDeclaration *declaration, const TsDeclaration *scope)
{
    while (declaration && declaration != scope)
        declaration = declaration->scope;
    return declaration == scope;
}

static void read_declaration(Reader *reader, const TsDeclaration *declaration)
{
    TsSymbols *symbols = reader->comments->symbols;
    TsSymbol *symbol = ts_symbols_of(symbols, declaration);
    if (reader->is_hidden)
        ts_symbols_exclude(symbols, declaration);
    if (!symbol || reader->is_hidden)
        return;
    reader->last_group = NULL;
    bool is_macro = symbol->kind == TS_SYMBOL_MACRO;
    while (top(reader) && is_class_body(top(reader)->scope) && !is_macro &&
           !is_within(declaration, top(reader)->scope))
        pop(reader);
    Range *range = top(reader);
    if (!range || symbol->kind == TS_SYMBOL_ENUMERATOR)
        return;
    bool is_direct =
        is_macro || (declaration->scope == range->scope && !declaration->qualifier.count);
    if (is_direct || !symbol->parent || symbol->parent->kind == TS_SYMBOL_NAMESPACE)
        join_open_group(reader, symbol);
    if (!is_direct || ts_symbol_is_compound(symbol))
        return;
    if (range->member_group && *range->member_group->title && !symbol->member_group)
        symbol->member_group = range->member_group;
    if (symbol->is_documented)
        range->last_documented = symbol;
    else if (reader->comments->config->distribute_group_doc && range->last_documented)
        ts_doc_record_share(reader->comments, symbol, range->last_documented);
}

static void read_file(Reader *reader, const TsOutline *outline, TsList passages)
{
    g_array_set_size(reader->ranges, 0);
    reader->last_group = NULL;
    reader->is_hidden = false;
    size_t next = 0;
    TS_EACH(TsPassage, passage, passages) {
        while (passage->comment && next < outline->declaration_count &&
               outline->declarations[next]->position < passage->comment->position)
            read_declaration(reader, outline->declarations[next++]);
        reader->is_hidden = passage->hides_what_follows;
        read_passage(reader, passage);
    }
    while (next < outline->declaration_count)
        read_declaration(reader, outline->declarations[next++]);
}

void ts_structure_read(TsComments *comments, const TsList *passages)
{
    const TsOutlines *outlines = ts_symbols_outlines(comments->symbols);
    g_autofree size_t *in_order = g_new(size_t, outlines->count);
    for (size_t i = 0; i < outlines->count; i++)
        in_order[outlines->files[i].input->order] = i;
    for (size_t i = 0; i < outlines->count; i++)
        if (outlines->files[in_order[i]].input->kind == TS_INPUT_MARKDOWN &&
            passages[in_order[i]].count)
            ts_topics_declare_markdown(comments, passages[in_order[i]].items[0]);
    for (size_t i = 0; i < outlines->count; i++)
        ts_topics_declare(comments, passages[in_order[i]]);

    g_autoptr(GArray) memberships = g_array_new(FALSE, FALSE, sizeof(Membership));
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    Reader reader = {.comments = comments, .memberships = memberships, .ranges = ranges};
    for (size_t i = 0; i < outlines->count; i++)
        read_file(&reader, &outlines->files[in_order[i]], passages[in_order[i]]);
    for (guint i = 0; i < memberships->len; i++) {
        Membership membership = g_array_index(memberships, Membership, i);
        if (ts_symbol_is_compound(membership.member) || !membership.member->groups.count)
            ts_symbols_add_to_group(comments->symbols, membership.group, membership.member);
    }
}
