#include "flatten.h"

#include <stdbool.h>
#include <stddef.h>

// The binding compiles tree-sitter but exports no header, so the little that is used is declared here.
// TestFlattenMatchesTheLibrary fails if these ever disagree with it.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;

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

uint32_t cst_flatten(const void *root, CstNode *out, uint32_t max_depth) {
  TSTreeCursor cursor = ts_tree_cursor_new(*(const TSNode *)root);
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
