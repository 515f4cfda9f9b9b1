using System;
using System.Collections.Generic;

namespace Shop
{
    class Tally
    {
        public int Size { get; set; }

        Tally(int size)
        {
            Size = size;
        }

        [Obsolete("use Sum")]
        public int Count(string text, int limit)
        {
            int total = 0;
            var seen = new Dictionary<char, List<int>>();
            string path = @"c:\dir
""quoted""";

            /* Count the letters. */
            for (int i = 0, j = 1; i < limit; i++, j += 2)
            {
                if (text[i] == ' ')
                    continue;
#if VERBOSE
                Console.WriteLine(i);
#endif
                total += (text[i] & 0x1f) * j - -limit; // signs that must not fuse
                seen.TryGetValue(text[i], out var places);
            }
            #region report
            while (total > 100 && limit > 0)
            {
                Console.WriteLine($"over by {total - 100} in {path}");
                total /= 2;
            }
            #endregion
            if (text == null)
            {
                throw new ArgumentException("empty", nameof(text));
            }
            return total;
        }

        struct Scale
        {
            static IEnumerable<decimal> Weigh(List<decimal> weights, decimal scale)
            {
                decimal sum = 0.5m;
                var names = new List<string>();
                foreach (var weight in weights)
                {
                    sum += weight * scale;
                    names.Add("weight " + weight);
                    yield return sum;
                }
                switch (names.Count)
                {
                    case 0:
                        weights.RemoveAll(w => w < scale);
                        break;
                }
            }
        }
    }
}
