package migrate

import (
	"slices"
	"sort"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
)

// This file finds the mentions of an SDK's module that must move with its classes.

// within lists the mentions of a step's old module that are written in its call, and that of its class.
func (p *Planner) within(step Step) []resource.Mention {
	file := p.program.File
	class := step.class()
	var found []resource.Mention
	if file.Holds(class.Callee) && class.Mention.Path != nil {
		found = append(found, class.Mention)
	}
	call := step.resource().Call()
	if !file.Holds(call) {
		return found
	}
	all := p.program.Mentions()
	first := sort.Search(len(all), func(i int) bool { return file.Span(all[i].Node).Start >= file.Span(call).Start })
	for _, mention := range all[first:] {
		if !call.Holds(mention.Node) {
			break
		}
		if mention.Node != class.Callee && mention.Module == step.From.Module && !p.isResource(mention) {
			found = append(found, mention)
		}
	}
	return found
}

func (p *Planner) isResource(mention resource.Mention) bool {
	_, ok := p.program.Index.Class(mention.Module, mention.Name)
	return ok && mention.At == 1
}

// freeMentions lists the mentions of a module outside every constructor: annotations, and bodies built beforehand.
func (p *Planner) freeMentions(module string) []resource.Mention {
	if p.free == nil {
		taken := p.takenMentions()
		p.free = map[string][]resource.Mention{}
		for _, mention := range p.program.Mentions() {
			if !taken[mention.Node] && !isExport(mention) && !p.program.Editor.DefinesAlias(mention.Node) {
				p.free[mention.Module] = append(p.free[mention.Module], mention)
			}
		}
	}
	return p.free[module]
}

// isExport tells a name that the file passes on. It stays, since importers count on it and on what it stands for.
func isExport(mention resource.Mention) bool { return mention.Node.Parent.Is(syntax.Imported) }

// importedExports lists those of a module that another file takes.
func (p *Planner) importedExports(module string) []resource.Mention {
	return slices.DeleteFunc(slices.Clone(p.program.Mentions()), func(mention resource.Mention) bool {
		return mention.Module != module || !isExport(mention) || !p.program.IsImported(mention.Node.Parent.Text)
	})
}

// takenMentions holds those that are within some constructor.
func (p *Planner) takenMentions() map[*syntax.Node]bool {
	taken := map[*syntax.Node]bool{}
	for _, site := range p.program.Sites {
		if class := resource.ClassOf(site); class != nil {
			for _, mention := range p.within(Step{Site: site, From: class.Kind}) {
				taken[mention.Node] = true
			}
		}
	}
	return taken
}

// related picks the free mentions of the types that the bodies are made of, and reports whether all can simply follow.
func (p *Planner) related(bodies []*rewrite, free []resource.Mention) (mentions []resource.Mention, settled bool) {
	if len(free) == 0 {
		return nil, true
	}
	reachable, opened := typesOf(bodies), map[*syntax.Node]bool{}
	for _, body := range bodies {
		for _, one := range body.opened {
			opened[one.Object] = true
		}
	}
	someStay := p.someStay(bodies)
	settled = true
	for _, mention := range free {
		if p.isOfTypes(mention, reachable) {
			mentions = append(mentions, mention)
			settled = settled && !someStay && p.takesNewType(mention, bodies[0].To.Module, opened)
		}
	}
	return mentions, settled
}

// isNamedElsewhere reports whether another file names the bodies' classes or the types that they are made of, or passes those names on.
func (p *Planner) isNamedElsewhere(bodies []*rewrite) bool {
	for _, body := range bodies {
		callee := body.class().Callee
		if p.program.File.Holds(callee) && !body.class().Away && !p.program.IsMention(callee) {
			return true
		}
	}
	module := bodies[0].From.Module
	if _, isKnown := p.elsewhere[module]; !isKnown {
		p.elsewhere[module] = slices.Concat(p.program.MentionsElsewhere(module), p.importedExports(module))
	}
	reachable := typesOf(bodies)
	return slices.ContainsFunc(p.elsewhere[module], func(mention resource.Mention) bool { return p.isOfTypes(mention, reachable) })
}

func (p *Planner) isOfTypes(mention resource.Mention, types map[string]bool) bool {
	schema := p.program.Index.InputType(mention.Module, strings.TrimSuffix(mention.TypeName(), "List"))
	return schema != nil && types[schema.Name]
}

// someStay reports whether a class of the bodies' kinds is not moving, and may need the types as they are.
func (p *Planner) someStay(bodies []*rewrite) bool {
	moving, kinds := map[resource.Site]bool{}, map[*index.Kind]bool{}
	for _, body := range bodies {
		moving[body.Site], kinds[body.From] = true, true
	}
	return slices.ContainsFunc(p.program.Sites, func(site resource.Site) bool {
		class := resource.ClassOf(site)
		return class != nil && kinds[class.Kind] && !moving[site]
	})
}

// typesOf holds the names of all the types that the bodies' old kinds are made of.
func typesOf(bodies []*rewrite) map[string]bool {
	names := map[string]bool{}
	for _, body := range bodies {
		collectTypes(body.From.Schema(), names)
	}
	return names
}

func collectTypes(schema *index.Schema, names map[string]bool) {
	schema = schema.Element()
	if schema == nil || names[schema.Name] && schema.Name != "" {
		return
	}
	names[schema.Name] = true
	collectTypes(schema.Values, names)
	for _, field := range schema.Fields {
		collectTypes(field, names)
	}
}

// takesNewType reports whether a free mention can take its new type: that has the same fields, or what the mention
// builds or annotates was rewritten with a resource's body.
func (p *Planner) takesNewType(mention resource.Mention, module string, opened map[*syntax.Node]bool) bool {
	if p.isResource(mention) {
		return !p.program.Editor.IsHandedOn(mention.Node)
	}
	assign := mention.Node.Enclosing(syntax.Assign)
	annotatesOpened := assign != nil && assign.Type.Holds(mention.Node) && opened[assign.Value]
	if opened[mention.Node.Parent] || annotatesOpened {
		return true
	}
	old, current := p.inputTypes(mention, module)
	return keepsFields(old, current, map[string]bool{})
}

func keepsFields(old, current *index.Schema, seen map[string]bool) bool {
	old, current = old.Element(), current.Element()
	if old == nil || current == nil || old.Name == current.Name || seen[old.Name] {
		return current != nil
	}
	seen[old.Name] = true
	for name, field := range old.Fields {
		if name != "status" && !keepsFields(field, current.Fields[name], seen) {
			return false
		}
	}
	return !slices.ContainsFunc(current.Required, func(name string) bool { return old.Fields[name] == nil })
}
