#include "parse.h"

#include <stdbool.h>
#include <stddef.h>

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
void ts_parser_reset(void *);
void *ts_parser_parse_with_options(void *, const void *, TSInput, TSParseOptions);
TSNode ts_tree_root_node(const void *);
uint32_t ts_node_descendant_count(TSNode);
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

void *cst_new_parser(const void *language) {
  void *parser = ts_parser_new();
  return ts_parser_set_language(parser, language) ? parser : NULL;
}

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

void *cst_parse(void *parser, const char *source, uint32_t length, int64_t steps, int64_t bytes) {
  Work work = {source, length, steps, bytes};
  void *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){&work, read_piece}, (TSParseOptions){&work, is_spent});
  if (tree != NULL && work.bytes >= 0) return tree;
  ts_tree_delete(tree);
  ts_parser_reset(parser);
  return NULL;
}

uint32_t cst_size(const void *tree) { return ts_node_descendant_count(ts_tree_root_node(tree)); }

uint32_t cst_flatten(const void *tree, CstNode *out, uint32_t max_depth) {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  uint32_t count = 0, depth = 0, open = 0;
  for (;;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    if (ts_node_is_named(node)) {
      uint32_t self = count++;
      out[self] = (CstNode){ts_node_start_byte(node), ts_node_end_byte(node), count, ts_node_symbol(node),
                            ts_tree_cursor_current_field_id(&cursor), ts_node_has_error(node)};
      if (ts_tree_cursor_goto_first_child(&cursor)) {
        if (++depth > max_depth) {
          count = 0;
          break;
        }
        out[self].after = open;  // the parent, until the node is closed
        open = self;
        continue;
      }
    }
    while (depth > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      depth--;
      uint32_t parent = out[open].after;
      out[open].after = count;
      open = parent;
    }
    if (depth == 0) break;
  }
  ts_tree_cursor_delete(&cursor);
  return count;
}
