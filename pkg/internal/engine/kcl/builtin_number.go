package kcl

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

func (r *run) callNumeric(name string, args arguments) value {
	switch name {
	case "int":
		if text, isText := args[0].(string); isText && args.or(1, int64(10)) != int64(10) {
			return r.parseInt(withoutBasePrefix(text), args[1].(int64))
		}
		return r.toInt(args[0])
	case "float":
		return r.toFloat(args[0])
	case "abs":
		if number, isFloat := args[0].(float64); isFloat {
			return math.Abs(number)
		}
		return max(r.asInt(args[0]), r.intArithmetic("-", 0, r.asInt(args[0])))
	case "pow":
		return r.pow(args)
	case "round":
		return r.round(args)
	case "multiplyof":
		return r.divide("%", args[0].(int64), args[1].(int64)) == 0
	case "hex":
		return fmt.Sprintf("%#x", args[0])
	case "bin":
		return fmt.Sprintf("%#b", args[0])
	case "oct":
		if args[0] == int64(math.MinInt64) {
			refuse(r.here, "oct of the smallest int", "")
		}
		return fmt.Sprintf("%O", args[0])
	}
	characters := r.characters(args[0].(string))
	if len(characters) != 1 {
		fail(r.here, "ord takes one character, not %d", len(characters))
	}
	return int64(characters[0])
}

func withoutBasePrefix(text string) string {
	digits := strings.TrimPrefix(text, "-")
	if len(digits) > 1 && digits[0] == '0' && strings.ContainsAny(digits[1:2], "xXoObB") {
		return text[:len(text)-len(digits)] + digits[2:]
	}
	return text
}

func (r *run) parseInt(text string, base int64) int64 {
	r.spendBytes(len(text))
	number, err := strconv.ParseInt(text, int(base), 64)
	if err != nil || base == 0 {
		fail(r.here, "%q is not an int in base %d", excerpt(text), base)
	}
	return number
}

func (r *run) toInt(v value) int64 {
	switch v := boolAsInt(v).(type) {
	case quantity:
		return r.toInt(v.amount)
	case float64:
		if math.Abs(v) >= math.MaxInt64 {
			fail(r.here, "the result does not fit in 64 bits")
		}
		return int64(v)
	case string:
		digits := strings.TrimRight(v, "kKMGTPi")
		r.spendBytes(len(v))
		if factor := unitFactor(v[len(digits):]); factor != 0 {
			return r.intArithmetic("*", r.parseInt(digits, 10), int64(factor))
		}
		return r.parseInt(v, 10)
	default:
		return r.asInt(v)
	}
}

func (r *run) toFloat(v value) float64 {
	switch v := boolAsInt(v).(type) {
	case int64, float64:
		return asFloat(v)
	case quantity:
		return v.amount
	case string:
		r.spend(len(v))
		number, err := strconv.ParseFloat(v, 64)
		if err != nil || strings.Trim(v, "0123456789+-.eE") != "" {
			fail(r.here, "%q is not a float", excerpt(v))
		}
		return number
	}
	fail(r.here, "%s cannot be made a float", kindOf(v))
	return 0
}

func (r *run) pow(args arguments) value {
	if args.has(2) {
		base := r.asInt(args[0])
		exponent := r.asInt(args[1])
		modulus := r.asInt(args[2])
		if base < 0 || exponent < 1 || modulus < 1 {
			refuse(r.here, "pow with a modulus and numbers that are not positive", "")
		}
		r.spend(64)
		return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), big.NewInt(modulus)).Int64()
	}
	result := r.exactPower(asFloat(args[0]), asFloat(args[1]))
	if kindOf(args[0]) == intKind && kindOf(args[1]) == intKind && args[1].(int64) >= 0 {
		return r.toInt(result)
	}
	return result
}

// round takes a half away from zero, unless it rounds to decimals. Then it takes the even neighbour.
func (r *run) round(args arguments) value {
	number, isFloat := args[0].(float64)
	switch {
	case !args.has(1) && isFloat:
		return r.toInt(math.Round(number))
	case !args.has(1):
		return args[0]
	case !isFloat:
		return asFloat(args[0])
	}
	const exactPowersOfTen = 22
	switch digits := args[1].(int64); {
	case digits < -exactPowersOfTen || digits > exactPowersOfTen:
		refuse(r.here, "rounding to more than 22 digits", "")
	case digits > 0:
		scale := math.Pow10(int(digits))
		return r.finite(math.RoundToEven(number*scale) / scale)
	case digits < 0:
		scale := math.Pow10(int(-digits))
		return r.finite(math.RoundToEven(number/scale) * scale)
	}
	return math.Round(number)
}
