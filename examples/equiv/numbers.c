/* Pairs that look unlike and behave alike, and one that only seems to. */

unsigned bits_by_shifting(unsigned x) {
    unsigned n = 0;
    for (; x != 0; x >>= 1)
        n += x & 1;
    return n;
}

unsigned bits_in_parallel(unsigned x) {
    x = x - ((x >> 1) & 0x55555555u);
    x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);
    return (((x + (x >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

int is_leap(int year) {
    if (year % 400 == 0)
        return 1;
    if (year % 100 == 0)
        return 0;
    return year % 4 == 0;
}

int has_leap_day(int year) {
    return year % 4 == 0 && (year % 25 != 0 || year % 16 == 0) && year % 4000 != 2800;
}
