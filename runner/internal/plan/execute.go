package plan

// verb is what a statement does. Its operands follow each name.
type verb int32

const (
	dot       verb = iota // target, collection, key
	call                  // target, arguments
	same                  // a, b
	differ                // a, b
	defined               // local
	undefined             // local
	reset                 // local
	assign                // target, value
	once                  // target, value
	literal               // target, an empty collection, items
	add                   // collection, items
	seal                  // collection
	try                   // none
	not                   // none
	scan                  // collection, key, value
	leave                 // the number of bodies
)

var verbs = []string{"dot", "call", "equal", "differ", "defined", "undefined", "reset", "assign", "once", "make", "add", "seal", "try", "not", "scan", "leave"}

type statement struct {
	verb verb
	// nested counts the statements after it that make its body.
	nested   int32
	called   callable
	operands []operand
}

// operand is a constant, or else a local.
type operand struct {
	constant *Value
	local    int
}

func (o operand) in(frame []*Value) *Value {
	if o.constant != nil {
		return o.constant
	}
	return frame[o.local]
}

func gather(values []*Value, operands []operand, frame []*Value) []*Value {
	for _, operand := range operands {
		values = append(values, operand.in(frame))
	}
	return values
}

const holds, fails = 0, 1

// run returns the number of bodies to leave: none when every statement holds, this one when one fails, and more after a `leave`.
func (m *Machine) run(body []statement, frame []*Value) int {
	for at := 0; at < len(body); at += 1 + int(body[at].nested) {
		s, ok := &body[at], true
		switch of := s.operands; s.verb {
		case dot:
			frame[of[0].local] = of[1].in(frame).get(of[2].in(frame))
			ok = frame[of[0].local] != nil
		case call:
			arguments := gather(m.push(len(of) - 1)[:0], of[1:], frame)
			frame[of[0].local] = s.called(m, arguments)
			m.pop(arguments)
			ok = frame[of[0].local] != nil
		case same, differ:
			ok = equal(of[0].in(frame), of[1].in(frame)) == (s.verb == same)
		case defined, undefined:
			ok = (frame[of[0].local] != nil) == (s.verb == defined)
		case reset:
			frame[of[0].local] = nil
		case once:
			if frame[of[0].local] != nil && !equal(frame[of[0].local], of[1].in(frame)) {
				panic("a rule or function has more than one value")
			}
			fallthrough
		case assign:
			frame[of[0].local] = of[1].in(frame)
			ok = frame[of[0].local] != nil
		case literal:
			made := withRoom(of[1].constant.kind(), len(of)-2)
			made.items = gather(made.items, of[2:], frame)
			frame[of[0].local] = made.seal()
		case add:
			// Most collections stay empty, so each starts as a constant, which its first item replaces.
			if !frame[of[0].local].isOpen() {
				frame[of[0].local] = withRoom(frame[of[0].local].kind(), len(of))
			}
			frame[of[0].local].items = gather(frame[of[0].local].items, of[1:], frame)
		case seal:
			frame[of[0].local].seal()
		case try, not:
			left := m.run(body[at+1:][:s.nested], frame)
			if left > fails {
				return left - 1
			}
			ok = s.verb == try || left == fails
		case scan:
			if left := m.scan(of[0].in(frame), of[1].local, of[2].local, body[at+1:][:s.nested], frame); left > fails {
				return left - 1
			}
		case leave:
			return of[0].constant.integer()
		default:
			panic("the plan has an unknown statement")
		}
		if !ok {
			return fails
		}
	}
	return holds
}

func (m *Machine) scan(scanned *Value, key, value int, body []statement, frame []*Value) (left int) {
	for at, stride := 0, scanned.stride(); at < len(scanned.items) && left <= fails; at += stride {
		frame[key], frame[value] = scanned.items[at], scanned.items[at+stride-1]
		if scanned.kind() == arrayKind {
			frame[key] = integer(int64(at))
		}
		left = m.run(body, frame)
	}
	return left
}
