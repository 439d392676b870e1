package lineup

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// editYAML splices lines, since writing the tree back would lose the user's
// blank lines and alignment. Only a file in flow style is written back whole.
func editYAML(content string, lineup Lineup, replaced int) (string, error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(content), &root); err != nil {
		return "", err
	}
	lines := slices.Collect(strings.Lines(content))
	var top yaml.Node
	if len(root.Content) > 0 {
		top = *root.Content[0]
	}
	key, list, end := findLineups(&top, len(lines))
	switch {
	case top.Style&yaml.FlowStyle != 0 || list != nil && list.Style&yaml.FlowStyle != 0:
		return rewriteYAML(&root, key, list, lineup, replaced)
	case list == nil:
		lines = append(lines, "\n", "lineups:\n")
		return splice(lines, len(lines), len(lines), "  ", lineup)
	case len(list.Content) == 0:
		if list.Value != "" { // null, spelled out
			lines[key.Line-1] = key.Value + ":\n"
		}
		return splice(lines, key.Line, key.Line, "  ", lineup)
	}
	indent := strings.Repeat(" ", list.Column-1)
	if replaced < 0 {
		end = contentEnd(lines, end)
		return splice(lines, end, end, indent, lineup)
	}
	if replaced+1 < len(list.Content) {
		end = itemStart(lines, list.Content[replaced+1])
	}
	return splice(lines, itemStart(lines, list.Content[replaced]), contentEnd(lines, end), indent, lineup)
}

// findLineups also gives the index of the line at which the next key starts.
func findLineups(top *yaml.Node, lineCount int) (key, list *yaml.Node, end int) {
	for i := 0; i+1 < len(top.Content); i += 2 {
		if list != nil {
			return key, list, top.Content[i].Line - 1
		}
		if strings.EqualFold(top.Content[i].Value, "lineups") {
			key, list = top.Content[i], top.Content[i+1]
		}
	}
	return key, list, lineCount
}

// itemStart gives the index of the line with an item's dash.
func itemStart(lines []string, item *yaml.Node) int {
	at := min(item.Line, len(lines)) - 1
	for at > 0 && !strings.HasPrefix(strings.TrimSpace(lines[at]), "-") {
		at--
	}
	return at
}

// contentEnd steps back over blank lines and comments, which lead what follows.
func contentEnd(lines []string, end int) int {
	for end = min(end, len(lines)); end > 0; end-- {
		if line := strings.TrimSpace(lines[end-1]); line != "" && line != "..." && line != "---" && line[0] != '#' {
			break
		}
	}
	return end
}

func splice(lines []string, from, to int, indent string, lineup Lineup) (string, error) {
	item, err := encodeYAML([]Lineup{lineup})
	edited := strings.Join(lines[:from], "")
	for line := range strings.Lines(item) {
		edited += indent + line
	}
	return edited + strings.Join(lines[max(from, to):], ""), err
}

func rewriteYAML(root, key, list *yaml.Node, lineup Lineup, replaced int) (string, error) {
	item := new(yaml.Node)
	if err := item.Encode(lineup); err != nil {
		return "", err
	}
	if top := root.Content[0]; list == nil {
		list = new(yaml.Node)
		top.Content = append(top.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "lineups"}, list)
	} else if list.LineComment != "" { // a block has no line of its own to keep it on
		key.LineComment, list.LineComment = list.LineComment, ""
	}
	list.Kind, list.Tag, list.Value, list.Style = yaml.SequenceNode, "", "", 0
	if replaced >= 0 && replaced < len(list.Content) {
		list.Content[replaced] = item
	} else {
		list.Content = append(list.Content, item)
	}
	return encodeYAML(root)
}

func encodeYAML(value any) (string, error) {
	var encoded strings.Builder
	encoder := yaml.NewEncoder(&encoded)
	encoder.SetIndent(2)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	err := encoder.Close()
	return encoded.String(), err
}
