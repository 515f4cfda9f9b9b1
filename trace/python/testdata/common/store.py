import threading

_names = set()
_visits = []


class RefusedError(Exception):
    pass


class Record:
    def __init__(self, item, units):
        self.item, self.units = item, units


class Store:
    def __init__(self):
        self._units, self._notes, self._listeners = {}, [], []

    def receive(self, item, n):
        self._units[item] = self.units(item) + n
        for listener in self._listeners:
            threading.Thread(target=self._tell, args=(listener, item)).start()

    def _tell(self, listener, item):
        listener(item)

    def units(self, item):
        return self._units.get(item, 0)

    def sell(self, item, n):
        if self.units(item) < n:
            raise RefusedError(item)
        self._units[item] -= n

    def find(self, item):
        return Record(item, self._units[item]) if item in self._units else None

    def label(self, item):
        return str(self.units(item))

    def note(self, text):
        self._notes.append(text)

    def watch(self, listener):
        self._listeners.append(listener)

    def audit(self):
        return all(n >= 0 for n in self._units.values())

    def register(self, name):
        if name in _names:
            return
        _names.add(name)

    def visit(self):
        _visits.append(self)
        return len(_visits)


def dozens(text):
    return round(12 * float(text))
