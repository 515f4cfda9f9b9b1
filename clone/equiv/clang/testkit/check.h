// This includes no header, so that a function under test may have any name.
void check_that(int holds, const char *what);
void *check_copy(const void *from, unsigned long size);
// check_case runs a case in a process of its own, and returns 1 if it fails.
int check_case(const char *name, void (*run)(void), const char *printed, unsigned long size);

#define CHECK(condition) check_that(condition, #condition)
#define COPY(...) check_copy(__VA_ARGS__, sizeof(__VA_ARGS__))
#define RUN(name, printed) check_case(__FILE__ ": " #name, name, printed, sizeof printed - 1)
