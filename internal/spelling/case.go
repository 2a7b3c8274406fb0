package spelling

// SnakeCase is the spelling of a plain camelCase name among keyword arguments.
func SnakeCase(name string) string {
	snake := make([]byte, 0, len(name)+4)
	for i := range len(name) {
		c := name[i]
		if isUpper(c) && i > 0 && !isUpper(name[i-1]) && name[i-1] != '_' {
			snake = append(snake, '_')
		}
		if isUpper(c) {
			c += 'a' - 'A'
		}
		snake = append(snake, c)
	}
	return string(snake)
}

func isUpper(c byte) bool {
	return 'A' <= c && c <= 'Z'
}

// CamelCase undoes snake_case, as far as that takes no knowledge of initials such as IP.
func CamelCase(snake string) string {
	camel := make([]byte, 0, len(snake))
	for i := range len(snake) {
		letter := snake[i]
		if i > 0 && snake[i-1] == '_' && 'a' <= letter && letter <= 'z' {
			letter -= 'a' - 'A'
		}
		if letter != '_' {
			camel = append(camel, letter)
		}
	}
	return string(camel)
}
