//go:build cgo

#include "walk.h"

typedef struct TSParser TSParser;
typedef struct TSTree TSTree;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_timeout_micros(TSParser *, uint64_t);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);
void ts_tree_delete(TSTree *);
TSNode ts_tree_root_node(const TSTree *);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_is_missing(TSNode);
bool ts_node_is_named(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

static uint32_t flatten(TSNode root, bddup_node *nodes, uint32_t room) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t count = 0, depth = 0;
  for (bool more = true; more && count < room;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    nodes[count++] = (bddup_node){
        ts_node_start_byte(node), ts_node_end_byte(node), depth, ts_node_symbol(node),
        ts_node_is_named(node) ? ts_tree_cursor_current_field_id(&cursor) : 0, ts_node_is_missing(node)};
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      depth++;
      continue;
    }
    while (more && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      more = ts_tree_cursor_goto_parent(&cursor);
      depth--;
    }
  }
  ts_tree_cursor_delete(&cursor);
  return count;
}

bddup_node *bddup_parse(const TSLanguage *language, const char *source, uint32_t length, uint64_t micros, uint32_t *count) {
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  ts_parser_set_timeout_micros(parser, micros);
  TSTree *tree = ts_parser_parse_string(parser, NULL, source, length);
  ts_parser_delete(parser);
  if (!tree) return NULL;
  TSNode root = ts_tree_root_node(tree);
  uint32_t room = ts_node_descendant_count(root);
  bddup_node *nodes = malloc(room * sizeof *nodes);
  if (nodes) *count = flatten(root, nodes, room);
  ts_tree_delete(tree);
  return nodes;
}
