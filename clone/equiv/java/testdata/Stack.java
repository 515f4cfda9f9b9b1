package sample;

// It hides java.util.Stack from Filters.
class Stack<T> { int own; }
