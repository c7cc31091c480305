package network

import "example.com/hopnet/hopfield/experiment"

// names indexes the patterns' names and classes. It is made when it is first needed.
type names struct {
	uses map[string]int
	// classes numbers each pattern's class, and isClass has the classes by name.
	classes []int
	isClass map[string]bool
}

func (n *Network) indexNames() names {
	index := names{uses: map[string]int{}, isClass: map[string]bool{}}
	classNames := make([]string, len(n.Set.Patterns))
	for k, p := range n.Set.Patterns {
		classNames[k] = p.ClassName()
		index.uses[p.Name]++
		index.isClass[p.ClassName()] = true
	}
	index.classes, _ = experiment.NumberClasses(classNames)
	return index
}

// SharesName reports whether another pattern has the name of the one at index k.
func (n *Network) SharesName(k int) bool { return n.names().uses[n.Set.Patterns[k].Name] > 1 }

// StoresClass reports whether any pattern has a class.
func (n *Network) StoresClass(class string) bool { return n.names().isClass[class] }

// Classifier returns the memory with its patterns' classes, numbered in the order of their first use.
func (n *Network) Classifier() experiment.Classifier {
	return experiment.Classifier{Memory: n.Memory, Patterns: n.samples, Classes: n.names().classes}
}
