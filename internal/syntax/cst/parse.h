#include <stdint.h>
#include <stdlib.h>

// A named node. Nodes are stored in pre-order, and `after` is the index that follows a node's last descendant.
typedef struct {
  uint32_t start, end, after;
  uint16_t symbol, field;
  uint8_t broken;
} CstNode;

// What one text may take. Its parse may make `free_steps` and `steps_per_byte` more, and read as many bytes.
typedef struct { uint32_t depth, nodes, steps_per_byte, free_steps; } CstLimits;

typedef enum { CST_DONE, CST_TOO_MUCH_WORK, CST_TOO_MANY_NODES, CST_TOO_DEEP } CstStatus;

// Some trees, one after the other. The indexes in each count from its root. The caller frees `nodes`.
typedef struct {
  CstNode *nodes;
  size_t count, room;
  CstStatus status;
} CstForest;

// Parses `count` texts that lie one after the other, and stops at the first that is past a limit.
CstForest cst_parse_all(const void *language, const char *texts, const uint32_t *lengths, uint32_t count, CstLimits limits);

void cst_use_libc_allocator(void);
