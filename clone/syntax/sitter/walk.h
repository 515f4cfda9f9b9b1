// The part of tree-sitter's C interface that we call. The Go module links the
// library in, but its headers cannot be included from another module.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct TSLanguage TSLanguage;

const TSLanguage *tree_sitter_c(void);
const TSLanguage *tree_sitter_c_sharp(void);
const TSLanguage *tree_sitter_java(void);
uint32_t ts_language_symbol_count(const TSLanguage *);
const char *ts_language_symbol_name(const TSLanguage *, uint16_t);
int ts_language_symbol_type(const TSLanguage *, uint16_t);
uint32_t ts_language_field_count(const TSLanguage *);
const char *ts_language_field_name_for_id(const TSLanguage *, uint16_t);

// One node of the tree, named or not.
typedef struct {
  uint32_t start, end, depth;
  uint16_t symbol, field;
  bool missing;
} bddup_node;

// bddup_parse returns the nodes in pre-order, for the caller to free, or NULL
// if time or memory ran out.
bddup_node *bddup_parse(const TSLanguage *, const char *source, uint32_t length, uint64_t micros, uint32_t *count);
