#include "parse.h"

#include <stdbool.h>

// The binding compiles tree-sitter but exports no header, so the little that is used is declared here.
// TestFlattenMatchesTheLibrary fails if these ever disagree with it.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;

typedef struct { uint32_t row, column; } TSPoint;
typedef struct { void *payload; const char *(*read)(void *, uint32_t, TSPoint, uint32_t *); int encoding; void *decode; } TSInput;
typedef struct { void *payload; uint32_t current_byte_offset; bool has_error; } TSParseState;
typedef struct { void *payload; bool (*progress_callback)(TSParseState *); } TSParseOptions;
void *ts_parser_new(void);
bool ts_parser_set_language(void *, const void *);
void ts_parser_delete(void *);
void *ts_parser_parse_with_options(void *, const void *, TSInput, TSParseOptions);
void ts_tree_delete(void *);
TSNode ts_tree_root_node(const void *);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_named_child_count(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_has_error(TSNode);
void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

void cst_use_libc_allocator(void) { ts_set_allocator(NULL, NULL, NULL, NULL); }

typedef struct {
  const char *source;
  uint32_t length;
  int64_t steps, bytes;
} Work;

// The text comes in small pieces, so that a scanner which looks far ahead again and again is counted too.
static const char *read_piece(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
  const uint32_t piece = 256;
  Work *work = payload;
  uint32_t left = offset < work->length && work->bytes >= 0 ? work->length - offset : 0;
  *length = left < piece ? left : piece;
  work->bytes -= *length;
  return left > 0 ? work->source + offset : "";
}

static bool is_spent(TSParseState *state) {
  const int64_t steps_between_calls = 100;
  Work *work = state->payload;
  work->steps -= steps_between_calls;
  return work->steps < 0 || work->bytes < 0;
}

typedef struct {
  TSTreeCursor cursor;
  CstNode *out;
  uint32_t count;
} Copy;

// Copies the cursor's node, which is named, and those below it. Punctuation after the last named child is never visited.
static bool copy_node(Copy *copy, TSNode node, uint32_t levels_left) {
  CstNode *self = &copy->out[copy->count++];
  *self = (CstNode){ts_node_start_byte(node), ts_node_end_byte(node), 0, ts_node_symbol(node),
                    ts_tree_cursor_current_field_id(&copy->cursor), ts_node_has_error(node)};
  uint32_t left = ts_node_named_child_count(node);
  if (left > 0 && ts_tree_cursor_goto_first_child(&copy->cursor)) {
    if (levels_left == 0) return false;
    do {
      TSNode child = ts_tree_cursor_current_node(&copy->cursor);
      if (!ts_node_is_named(child)) continue;
      if (!copy_node(copy, child, levels_left - 1)) return false;
      left--;
    } while (left > 0 && ts_tree_cursor_goto_next_sibling(&copy->cursor));
    ts_tree_cursor_goto_parent(&copy->cursor);
  }
  self->after = copy->count;
  return true;
}

static CstStatus add_tree(CstForest *forest, TSNode root, CstLimits limits) {
  uint32_t most = ts_node_descendant_count(root);
  if (most > limits.nodes) return CST_TOO_MANY_NODES;
  if (forest->count + most > forest->room) {
    forest->room = 2 * forest->count + most;
    forest->nodes = realloc(forest->nodes, forest->room * sizeof(CstNode));
    if (forest->nodes == NULL) abort();  // as tree-sitter does
  }
  Copy copy = {ts_tree_cursor_new(root), forest->nodes + forest->count, 0};
  bool is_whole = copy_node(&copy, root, limits.depth);
  ts_tree_cursor_delete(&copy.cursor);
  forest->count += copy.count;
  return is_whole ? CST_DONE : CST_TOO_DEEP;
}

static CstStatus add_text(CstForest *forest, void *parser, const char *source, uint32_t length, CstLimits limits) {
  int64_t budget = limits.free_steps + (int64_t)limits.steps_per_byte * length;
  Work work = {source, length, budget, budget};
  void *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){&work, read_piece}, (TSParseOptions){&work, is_spent});
  CstStatus status = tree != NULL && work.bytes >= 0 ? add_tree(forest, ts_tree_root_node(tree), limits) : CST_TOO_MUCH_WORK;
  ts_tree_delete(tree);
  return status;
}

CstForest cst_parse_all(const void *language, const char *texts, const uint32_t *lengths, uint32_t count, CstLimits limits) {
  CstForest forest = {0};
  void *parser = ts_parser_new();
  if (!ts_parser_set_language(parser, language)) abort();  // the grammars are linked in, so their version cannot vary
  for (uint32_t i = 0; i < count && forest.status == CST_DONE; i++) {
    forest.status = add_text(&forest, parser, texts, lengths[i], limits);
    texts += lengths[i];
  }
  ts_parser_delete(parser);
  return forest;
}
