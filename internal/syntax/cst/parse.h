#include <stdint.h>

// A named node. Nodes are stored in pre-order, and `after` is the index that follows a node's last descendant.
typedef struct {
  uint32_t start, end, after;
  uint16_t symbol, field;
  uint8_t broken;
} CstNode;

void *cst_new_parser(const void *language);
void ts_parser_delete(void *parser);

// Gives a tree, or NULL once the parser has taken more than `steps`, or has read more than `bytes`.
void *cst_parse(void *parser, const char *source, uint32_t length, int64_t steps, int64_t bytes);
void ts_tree_delete(void *tree);

// Counts a tree's nodes, named or not.
uint32_t cst_size(const void *tree);

// Copies a tree's named nodes into `out`. Returns their number, or 0 if they nest deeper than `max_depth`.
uint32_t cst_flatten(const void *tree, CstNode *out, uint32_t max_depth);

void cst_use_libc_allocator(void);
