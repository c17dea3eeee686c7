/** @file
 * The settings of a site, from a Doxyfile or from the defaults for a list of paths.
 */
#ifndef TS_CONFIG_CONFIG_H
#define TS_CONFIG_CONFIG_H

#include "base/arena.h"
#include "base/diagnostics.h"

/** A list of strings. An empty list has a count of zero. */
typedef struct {
    const char **items; /**< The strings. */
    size_t count;       /**< How many there are. */
} TsStrings;

/** Appends @p item, which is not copied, to a list that is empty or was built by this function. */
void ts_strings_add(TsArena *arena, TsStrings *strings, const char *item);

/**
 * Typed settings. A field without a comment is the Doxyfile key of that name, with Doxygen's
 * meaning. No string is NULL: one that is not set is empty. Paths are as the user wrote them,
 * relative to the working directory, unless said otherwise.
 */
typedef struct {
    /** @name Origin
     * @{ */
    const char *doxyfile;       /**< The Doxyfile's path; empty for a site without one. */
    const char *digest;         /**< Changes whenever any setting does: a key for caches. */
    const char *site_directory; /**< OUTPUT_DIRECTORY joined with HTML_OUTPUT. */
    /** @} */

    /** @name Project
     * @{ */
    const char *project_name, *project_number, *project_brief, *project_logo, *project_icon;
    const char *output_directory, *html_output, *html_file_extension;
    /** @} */

    /** @name Input
     * @{ */
    TsStrings input, file_patterns, exclude, exclude_patterns, exclude_symbols;
    bool recursive, exclude_symlinks;
    const char *input_encoding, *input_filter;
    TsStrings input_file_encoding, filter_patterns, extension_mapping;
    TsStrings example_path, example_patterns, image_path;
    bool example_recursive, implicit_dir_docs;
    const char *use_mdfile_as_mainpage;
    /** @} */

    /** @name Preprocessing
     * @{ */
    bool enable_preprocessing, macro_expansion, expand_only_predef, search_includes;
    TsStrings include_path, predefined, expand_as_defined;
    const char *clang_database_path;
    TsStrings clang_options;
    /** @} */

    /** @name What is documented
     * @{ */
    bool extract_all, extract_private, extract_priv_virtual, extract_static;
    bool extract_local_classes, extract_anon_nspaces;
    bool hide_undoc_members, hide_undoc_classes, hide_friend_compounds, hide_in_body_docs;
    bool internal_docs, typedef_hides_struct;
    bool optimize_output_for_c;
    TsStrings enabled_sections;
    /** @} */

    /** @name Names of pages and anchors
     * @{ */
    bool case_sense_names, allow_unicode_names, hide_scope_names, full_path_names;
    bool create_subdirs;
    int create_subdirs_level;
    TsStrings strip_from_path;     /**< Absolute, each ending in a slash; never empty. */
    TsStrings strip_from_inc_path; /**< Absolute, each ending in a slash. */
    TsStrings tagfiles;
    const char *generate_tagfile;
    /** @} */

    /** @name Comments
     * @{ */
    bool javadoc_autobrief, javadoc_banner, qt_autobrief, multiline_cpp_is_brief;
    bool inherit_docs, distribute_group_doc, markdown_support, autolink_support;
    TsStrings aliases, autolink_ignore_words;
    const char *markdown_id_style; /**< `DOXYGEN` or `GITHUB`. */
    int toc_include_headings, tab_size;
    bool generate_todolist, generate_testlist, generate_buglist, generate_deprecatedlist;
    /** @} */

    /** @name Pages
     * @{ */
    bool brief_member_desc, repeat_brief, always_detailed_sec, inline_info;
    bool inline_simple_structs, inline_grouped_classes, inline_inherited_memb;
    bool show_include_files, show_headerfile, show_used_files, show_files, show_namespaces;
    bool sort_member_docs, sort_brief_docs, sort_group_names, alphabetical_index;
    TsStrings ignore_prefix;
    int max_initializer_lines;
    bool source_browser, inline_sources, strip_code_comments, verbatim_headers, source_tooltips;
    bool referenced_by_relation, references_relation, references_link_source;
    /** @} */

    /** @name Look
     * @{ */
    const char *html_header, *html_footer, *html_stylesheet, *layout_file;
    TsStrings html_extra_stylesheet, html_extra_files;
    /** `LIGHT`, `DARK`, `AUTO_LIGHT`, `AUTO_DARK` or `TOGGLE`. */
    const char *html_colorstyle;
    int html_colorstyle_hue, treeview_width;
    bool generate_treeview, disable_index, searchengine, html_dynamic_sections;
    /** @} */

    /** @name Diagrams
     * @{ */
    bool have_dot, class_graph, include_graph, included_by_graph, call_graph, caller_graph;
    bool comments_need_bodies; /**< No key: a comment asks for calls or references. */
    int dot_graph_max_nodes, max_dot_graph_depth;
    /** @} */

    /** @name Messages
     * @{ */
    bool quiet, warnings, warn_if_undocumented, warn_if_doc_error, warn_if_incomplete_doc;
    bool warn_no_paramdoc;
    bool warn_as_error; /**< Any value of WARN_AS_ERROR but NO: a warning fails the run. */
    const char *warn_logfile;
    /** @} */
} TsConfig;

/** Whether any page shows what a function uses, or what uses it. */
static inline bool ts_config_shows_references(const TsConfig *config)
{
    return config->references_relation || config->referenced_by_relation ||
           config->comments_need_bodies ||
           (config->have_dot && (config->call_graph || config->caller_graph));
}

/**
 * Reads a Doxyfile, or standard input if @p path is `-`. One warning names the keys that were
 * set, would change Doxygen's HTML and are not honoured.
 * @return NULL after an error.
 */
TsConfig *ts_config_read(TsArena *arena, const char *path, TsDiagnostics *diagnostics);

/** The settings for a site of the files and folders in the NULL-terminated @p paths. */
TsConfig *ts_config_for_paths(TsArena *arena, const char *const *paths);

/** Whether the command-line argument @p path names a Doxyfile rather than an input. */
bool ts_config_is_doxyfile(const char *path);

/** Whether one of the wildcard @p patterns matches all of @p text. */
bool ts_patterns_match(TsStrings patterns, const char *text);

/** The value of a condition such as `(A && !B)`, in which the @p enabled labels are true. */
bool ts_condition_holds(const char *condition, TsStrings enabled);

#endif
