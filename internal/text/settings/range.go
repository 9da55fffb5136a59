package settings

import "fmt"

// Between returns [Invalid] unless a value is from least to most.
func Between[T int | float64](key string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return Invalid(key, fmt.Sprintf("is %v, and must be from %v to %v", value, least, most))
}

// Each is [Between] for the items of a list.
func Each[T int | float64](key string, values []T, least, most T) error {
	for i, value := range values {
		if err := Between(fmt.Sprintf("%s[%d]", key, i), value, least, most); err != nil {
			return err
		}
	}
	return nil
}
