package secret

import "sync"

// commonWords are those in which Pkl, its sandbox, Helm and YAML parsers say what is wrong.
// One that is missing only makes a message harder to read.
var commonWords = sync.OnceValue(func() *Vocabulary {
	var common Vocabulary
	common.AddWords(english + evaluatorWords + pklWords + yamlWords + helmWords)
	return &common
})

const english = `
a add additional after allow allowed already also an and another any are as at available be because been before
between both but by can cannot check column consider contain containing contains could define defined defines did
different directory do does don duplicate each either empty end endless error errors example exist expected failed
file files find first fix following for found from get given got had has have here how however i if illegal in
incorrect inside instead into invalid is it its itself just large least line lines long longer many match matches
matching may mean meant missing more most must name named names need needed needs never no non none not o of on one
only or other out outside own place places please probably range read reading refused required same say searched set
should single specify such syntax t terms than that the them then there these this to too tried try two unable
undefined unexpected unknown unsupported up use used uses using valid value values want was were when where whereas
which while whose will with within without would wrong you your
`

const evaluatorWords = `
byte crlf cut ends environment extension garbled lf limit machine mark memory order over path plain program refusing
reply root save short starts unexpectedly windows worker
`

const pklWords = `
abstract alias amend amending amends annotation applicable argument arguments assign base base64 body boolean bytes
call character characters class classes clone closed closing code collection comment const constraint constraints
convert converter converters datasize declaration declare definition delimiter deprecated division duration dynamic
element elements entries entry eof escape evaluate expression extend extends external false field finite fixed float
function generator git glob hidden identifier import indentation index infer input instance instantiate int int8
int16 int32 integer iterate json key keys keyword left length lies list listing literal literals load loading local
map mapping member members method modifier module modules multi multiline n network new nothing null number object
objects occurred open operand operator output overflow package pair parameter parameters parent parse parsing pattern
pkl point position positive predicate project prop properties property r recursion reference regex regular render
renderer replicas reserved resource result right scheme scope separator sequence sequences spread stack start stopped
string strings super text token true type typealias typed types uint uint8 uint16 uint32 unicode unterminated uri utf
8 resolve resolved run variable violated whitespace zero depend env https
`

const yamlWords = `
anchor block context converting document documents flow indicator node quoted referenced scalar scanning simple
stream tab tag unmarshal unmarshaling yaml
`

const helmWords = `
args array bool calling chart charts coalesce compatible condition data dependencies dependency enum evaluating
execution executing float64 format go helm include incompatible installable int64 interface item items kubernetes
kubeversion library maximum maxitems maxlength meet metadata minimum minitems minlength nil pointer release requires
s schema slice specifications struct table template templates tpl unclosed validation version
`
