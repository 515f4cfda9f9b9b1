function greet(name) {
  return name ? `hello ${name}` : 'hello';
}

console.log(greet(process.argv[2]));
