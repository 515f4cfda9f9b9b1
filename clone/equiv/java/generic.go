package java

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// typeArguments are the type classes for which a generic method has instances, each with its class in java.lang.
var typeArguments = [][2]string{
	{"boolean", "Boolean"}, {"byte", "Byte"}, {"short", "Short"}, {"char", "Character"}, {"int", "Integer"},
	{"long", "Long"}, {"float", "Float"}, {"double", "Double"}, {"String", "String"},
}

// anyType matches the type classes that Shape.java's with replaces.
var anyType = regexp.MustCompile(`\b(Object|Comparable)\b`)

// instances returns those of a method that takes a type variable, or Objects in an array, collection or field.
// One that takes only a bare Object has none: it most often tells types apart, and one type would show little of it.
func instances(f *subject.Function) (all []*subject.Function) {
	isGeneric := func(t subject.Type) bool { return anyType.MatchString(t.Class) && t.Exact != "java.lang.Object" }
	if !slices.ContainsFunc(f.Params, isGeneric) {
		return nil
	}
	for _, argument := range typeArguments {
		instance, m := *f, f.Own.(method)
		m.Unit = fmt.Appendf(nil, `{"typeArgument":"java.lang.%s",%s`, argument[1], m.Unit[1:])
		instance.Generic, instance.Own, instance.Params = f, m, slices.Clone(f.Params)
		instance.Name, instance.Digest = f.Name+"<"+argument[1]+">", f.Digest+argument[1]
		for i, t := range f.Params {
			instance.Params[i].Class = anyType.ReplaceAllString(t.Class, argument[0])
		}
		instance.Result.Class = anyType.ReplaceAllString(f.Result.Class, argument[0])
		all = append(all, &instance)
	}
	return all
}
