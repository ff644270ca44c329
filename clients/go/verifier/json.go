package verifier

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// json.Unmarshal ignores the case of names, keeps the last of two members, repairs bad text and
// rounds numbers. Each would let one file mean two things, so this file uses only its tokens.

const maxDepth = 200

type object = map[string]any

// escape matches a surrogate pair, the start of a lone surrogate, or the start of any other escape.
var escape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\ud[89a-f]|\\.`)

// parseJSON reads one value from valid UTF-8. Numbers stay as they were written.
func parseJSON(text string) (any, error) {
	if !json.Valid([]byte(text)) {
		return nil, errors.New("it is not JSON")
	}
	if hasLoneSurrogate(text) {
		return nil, errors.New("a string has half of a surrogate pair")
	}
	tokens := json.NewDecoder(strings.NewReader(text))
	tokens.UseNumber()
	return parseValue(tokens, 0)
}

func hasLoneSurrogate(text string) bool {
	if !strings.Contains(text, `\ud`) && !strings.Contains(text, `\uD`) {
		return false
	}
	for {
		at := escape.FindStringIndex(text)
		if at == nil {
			return false
		}
		if at[1]-at[0] == len(`\ud8`) {
			return true
		}
		text = text[at[1]:]
	}
}

func parseValue(tokens *json.Decoder, depth int) (any, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("it is nested more than %d deep", maxDepth)
	}
	token, err := tokens.Token()
	if _, opens := token.(json.Delim); !opens {
		return token, err
	}
	isList := token == json.Delim('[')
	items, members := []any{}, object{}
	for tokens.More() {
		var name json.Token
		if !isList {
			if name, err = tokens.Token(); err != nil {
				return nil, err
			}
		}
		value, err := parseValue(tokens, depth+1)
		if err != nil {
			return nil, err
		}
		if isList {
			items = append(items, value)
		} else if _, repeated := members[name.(string)]; repeated {
			return nil, fmt.Errorf("the member %.40q is repeated", name)
		} else {
			members[name.(string)] = value
		}
	}
	if _, err = tokens.Token(); isList {
		return items, err
	}
	return members, err
}

func decodeText(text string, target any) error {
	value, err := parseJSON(text)
	if err != nil {
		return err
	}
	return decode(value, target)
}

// decode fills *target from a parsed value. Only a pointer takes null, and only a field tagged
// `member:"NAME,optional"` may be absent.
func decode(value, target any) error {
	return fill(reflect.ValueOf(target).Elem(), value, "$")
}

func fill(target reflect.Value, value any, path string) error {
	switch kind := target.Kind(); {
	case kind == reflect.Pointer:
		if value == nil {
			return nil
		}
		target.Set(reflect.New(target.Type().Elem()))
		return fill(target.Elem(), value, path)
	case kind == reflect.Int64:
		number, _ := value.(json.Number)
		if whole, err := strconv.ParseInt(string(number), 10, 64); err == nil {
			target.SetInt(whole)
			return nil
		}
	case kind == reflect.Slice:
		if items, ok := value.([]any); ok {
			return fillList(target, items, path)
		}
	case target.Type() == reflect.TypeFor[draw]():
		if items, ok := value.([]any); ok && len(items) == 3 {
			return fillStruct(target, object{"label": items[0], "size": items[1], "result": items[2]}, path)
		}
	case kind == reflect.Struct:
		if members, ok := value.(object); ok {
			return fillStruct(target, members, path)
		}
	case value != nil && reflect.TypeOf(value).AssignableTo(target.Type()):
		target.Set(reflect.ValueOf(value))
		return nil
	}
	return fmt.Errorf("%s is of the wrong type or out of range", path)
}

func fillList(target reflect.Value, items []any, path string) error {
	for i, item := range items {
		target.Set(reflect.Append(target, reflect.Zero(target.Type().Elem())))
		if err := fill(target.Index(i), item, path+"["+strconv.Itoa(i)+"]"); err != nil {
			return err
		}
	}
	return nil
}

func fillStruct(target reflect.Value, members object, path string) error {
	var known, unknown []string
	for _, field := range reflect.VisibleFields(target.Type()) {
		name, optional := strings.CutSuffix(field.Tag.Get("member"), ",optional")
		if name == "" {
			continue
		}
		known = append(known, name)
		if value, present := members[name]; present {
			if err := fill(target.FieldByIndex(field.Index), value, path+"."+name); err != nil {
				return err
			}
		} else if !optional {
			return fmt.Errorf("%s.%s is missing", path, name)
		}
	}
	for name := range members {
		if !slices.Contains(known, name) {
			unknown = append(unknown, name)
		}
	}
	if unknown != nil {
		return fmt.Errorf("%s has the unknown member %.40q", path, slices.Min(unknown))
	}
	return nil
}
