import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Small algorithms on graphs and grids. */
final class Graphs {
    private Graphs() {}

    static List<String> buildOrder(Map<String, List<String>> dependents) {
        Map<String, Integer> waiting = new TreeMap<>();
        for (Map.Entry<String, List<String>> entry : dependents.entrySet()) {
            waiting.putIfAbsent(entry.getKey(), 0);
            entry.getValue().forEach(name -> waiting.merge(name, 1, Integer::sum));
        }
        Deque<String> ready = new ArrayDeque<>();
        List<String> order = new ArrayList<>();
        waiting.keySet().stream().filter(name -> waiting.get(name) == 0).forEach(ready::add);
        while (!ready.isEmpty()) {
            String built = ready.remove();
            order.add(built);
            for (String next : dependents.getOrDefault(built, List.of())) {
                if (waiting.merge(next, -1, Integer::sum) == 0) {
                    ready.add(next);
                }
            }
        }
        if (order.size() < waiting.size()) {
            throw new IllegalStateException("the dependencies form a cycle");
        }
        waiting.clear();
        ready.clear();
        return order;
    }

    static long[] distances(int nodes, int[][] edges, int source) {
        long[] distance = new long[nodes];
        Arrays.fill(distance, Long.MAX_VALUE);
        distance[source] = 0;
        int rounds = 0;
        boolean changed = true;
        while (changed) {
            if (rounds > nodes) {
                throw new IllegalArgumentException("a cycle has negative length");
            }
            changed = false;
            rounds++;
            for (int[] edge : edges) {
                long before = distance[edge[0]];
                if (before != Long.MAX_VALUE && before + edge[2] < distance[edge[1]]) {
                    distance[edge[1]] = before + edge[2];
                    changed = true;
                }
            }
        }
        return distance;
    }

    static int flood(char[][] grid, int startX, int startY, char paint) {
        char old = grid[startY][startX];
        if (old == paint) {
            return 0;
        }
        Deque<int[]> pending = new ArrayDeque<>();
        int painted = 0;
        pending.push(new int[] {startX, startY});
        while (!pending.isEmpty()) {
            int[] cell = pending.pop();
            int x = cell[0];
            int y = cell[1];
            if (y < 0 || y >= grid.length || x < 0 || x >= grid[y].length || grid[y][x] != old) {
                continue;
            }
            grid[y][x] = paint;
            painted++;
            for (int side = -1; side <= 1; side += 2) {
                pending.push(new int[] {x + side, y});
                pending.push(new int[] {x, y + side});
            }
        }
        return painted;
    }
}
