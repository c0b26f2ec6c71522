package kcl

import (
	"math"
	"math/big"
)

func isNumber(v value) bool { return kindOf(v) == intKind || kindOf(v) == floatKind }

func asFloat(number value) float64 {
	if whole, isInt := number.(int64); isInt {
		return float64(whole)
	}
	return number.(float64)
}

func boolAsInt(v value) value {
	switch v {
	case true:
		return int64(1)
	case false:
		return int64(0)
	}
	return v
}

func (r *run) intArithmetic(operator string, a, b int64) int64 {
	switch operator {
	case "&":
		return a & b
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "//", "%":
		return r.divide(operator, a, b)
	}
	// Numbers of 32 bits cannot overflow here, which spares the most common steps their allocations.
	if isSmall(a) && isSmall(b) {
		switch operator {
		case "+":
			return a + b
		case "-":
			return a - b
		case "*":
			return a * b
		}
	}
	return r.checkedArithmetic(operator, a, b)
}

func isSmall(number int64) bool { return math.MinInt32 <= number && number <= math.MaxInt32 }

func (r *run) checkedArithmetic(operator string, a, b int64) int64 {
	r.spend(entryCost)
	left := big.NewInt(a)
	right := big.NewInt(b)
	isPowerOrShift := operator == "**" || operator == "<<" || operator == ">>"
	if isPowerOrShift && (b < 0 || b > 63) {
		refuse(r.here, "an int with "+operator+" and a right side outside 0 to 63", "")
	}
	switch operator {
	case "+":
		left.Add(left, right)
	case "-":
		left.Sub(left, right)
	case "*":
		left.Mul(left, right)
	case "**":
		r.spend(int(b))
		left.Exp(left, right, nil)
	case "<<":
		left.Lsh(left, uint(b)) //nolint:gosec // b is between 0 and 63
	case ">>":
		return a >> b
	}
	if !left.IsInt64() {
		fail(r.here, "the result does not fit in 64 bits")
	}
	return left.Int64()
}

// divide rounds down, so that the remainder has the sign of the divisor.
func (r *run) divide(operator string, a, b int64) int64 {
	if b == 0 {
		fail(r.here, "division by zero")
	}
	if a == math.MinInt64 && b == -1 {
		fail(r.here, "the result does not fit in 64 bits")
	}
	quotient := a / b
	remainder := a % b
	if remainder != 0 && (a < 0) != (b < 0) {
		quotient--
		remainder += b
	}
	if operator == "%" {
		return remainder
	}
	return quotient
}

func (r *run) floatArithmetic(operator string, left, right value) float64 {
	a := asFloat(left)
	b := asFloat(right)
	var result float64
	switch operator {
	case "+":
		result = a + b
		// KCL holds this one case to the range of 32 bits.
		if kindOf(left) != kindOf(right) && max(math.Abs(a), math.Abs(b), math.Abs(result)) > math.MaxFloat32 {
			fail(r.here, "the sum of an int and a float does not fit in 32 bits")
		}
	case "-":
		result = a - b
	case "*":
		result = a * b
	case "/":
		result = a / b
	case "//":
		result = math.Floor(a / b)
	case "%":
		// Mod takes a round for each bit by which the exponents differ.
		_, high := math.Frexp(a)
		_, low := math.Frexp(b)
		r.spend(max(high-low, 0))
		result = math.Mod(a, b)
	case "**":
		result = r.exactPower(a, b)
	default:
		fail(r.here, "%s cannot be applied to %s and %s", operator, kindOf(left), kindOf(right))
	}
	return r.finite(result)
}

func (r *run) finite(number float64) float64 {
	if math.IsInf(number, 0) || math.IsNaN(number) {
		fail(r.here, "the result is not a finite number")
	}
	return number
}

// exactPower refuses a result that needs rounding, since its last digit depends on the C library that KCL runs with.
func (r *run) exactPower(base, exponent float64) float64 {
	const largestExponent = 64
	result := r.finite(math.Pow(base, exponent))
	// Squaring both sides also covers square roots.
	doubled := math.Abs(2 * exponent)
	if doubled == math.Trunc(doubled) && doubled <= 2*largestExponent {
		r.spend(entryCost * int(doubled))
		const enoughBits = 53 * (2*largestExponent + 2)
		power := big.NewFloat(1).SetPrec(enoughBits)
		for range int(doubled) {
			power.Mul(power, big.NewFloat(base))
		}
		square := big.NewFloat(result).SetPrec(enoughBits)
		square.Mul(square, square)
		isInverse := exponent < 0 && new(big.Float).Mul(square, power).Cmp(big.NewFloat(1)) == 0
		if isInverse || (exponent >= 0 && square.Cmp(power) == 0) {
			return result
		}
	}
	refuse(r.here, "a power that a float cannot hold exactly", "")
	return 0
}
