#include <stdint.h>

// A named node. Nodes are stored in pre-order, and `after` is the index that follows a node's last descendant.
typedef struct {
  uint32_t start, end, after;
  uint16_t symbol, field;
  uint8_t broken;
} CstNode;

// Copies the named nodes under a TSNode into `out`. Returns their number, or 0 if they nest deeper than `max_depth`.
uint32_t cst_flatten(const void *root, CstNode *out, uint32_t max_depth);

void cst_use_libc_allocator(void);
