package mutate

import (
	"regexp"
	"strings"
)

var mapFields = strings.Fields(`annotations binaryData capacity data default defaultRequest hard labels limits
	matchLabels max maxLimitRequestRatio min nodeSelector options overhead parameters podFixed requests selector
	stringData volumeAttributes deprecatedTopology`)

var boundaryNumbers = strings.Fields(`-2147483649 -1 -1 0 0 1 1 2 9 10 30 31 99 100 101 255 256 511 512 599 600
	1000 1001 1800 1801 3600 3601 20000 20001 65535 65536 86400 86401 100000 100001 1000000000 1000000001
	2147483647 2147483648 4294967296 4294967297 9223372036854775807`)

var (
	percentages = []string{"0%", "00%", "1%", "100%", "101%", "-5%", "+5%", "2.5%", "%", "25", "25 %", "http"}
	quantities  = strings.Fields(`0 -0 -1 1 1.5 0.5 .5 5. +2 1m 100u 1n 999m 1000m 1001m 1500m 1k 1K 1Ki 3Mi 1M 1Gi 1gi
		1GB 1.5Gi 1e3 1E3 1e-4 1E 9Ei 100Ti -1Gi Mi 1e`)
	addresses = strings.Fields(`0.0.0.0 127.0.0.1 169.254.0.1 224.0.0.1 10.0.0.256 10.0.0 010.0.0.1 10.96.0.9 :: ::1
		fe80::1 fe80::1%eth0 ff02::1 2001:db8::1 2001:DB8:0::1 2001:db8:::1 ::ffff:10.0.0.1 [2001:db8::1] fd00:96::9 None
		10.0.0.0/8 10.0.0.1/8 10.0.0.0/33 10.0.0.0/08 10.1.0.0/16 0.0.0.0/0 ::/0 2001:db8::/32 2001:db8::/129 10.0.0.1:80`)
	paths = strings.Fields(`/ // . .. ./a ../a a/.. a/../b /a/../b ..a a..b /a /a/ a/ a/b /a//b /a/./b /a%2fb /a:b
		C:\a /A_b /* /a(.*) /a?b /a#b`)
	urls = strings.Fields(`http://a.example https:// https:///a https://a.example:8443/b https://a.example:x
		https://u:p@a.example https://a.example?a=b https://a.example? https://a.example#a https://a.example#
		HTTPS://A.example https://[2001:db8::1]:443 https://[2001:db8::1 https://a.example/%zz https:a a.example/b`)
	schedules = []string{
		"@daily", "@every 1h30m", "@every 5", "@reboot", "* * * *", "* * * * * *", "60 * * * *", "* 24 * * *",
		"* * 0 * *", "* * * 13 *", "* * * * 7", "*/0 * * * *", "5-1 * * * *", "1,,2 * * * *", "0 0 ? JAN-mar sun",
		"0 0 L * *", "1/2/3 * * * *", "TZ=UTC 0 * * * *", "CRON_TZ=UTC 0 * * * *", "*-5 * * * *",
	}
	qualifiedNames = []string{
		"", " ", "a", "A", "1", "1a", "a.b", "a.b.c", "a_b", "a b", "-a", "a-", "a--b", ".a", "a.", "a..b", "a/b", "a/b/c",
		"/a", "a/", "A.b/c", "a.b/C_d", "*", "*.a.b", "a.*", "a:b", "a=b", "a%b", "é", ".", "..", "kubernetes.io/a",
		"k8s.io/a", "system-a", "10.0.0.1",
	}
	resourceNames = strings.Fields(`cpu memory storage ephemeral-storage pods gpu CPU hugepages-2Mi hugepages-1Gi
		hugepages-x hugepages- example.com/gpu kubernetes.io/a a.kubernetes.io/b requests.cpu limits.memory limits.storage
		requests.storage requests.hugepages-2Mi limits.hugepages-2Mi requests.example.com/gpu count/pods services secrets
		persistentvolumeclaims services.nodeports requests.ephemeral-storage`)
	enumValues = strings.Fields(`None Default Always Never OnFailure IfNotPresent Exists Equal In NotIn DoesNotExist Gt Lt
		TCP UDP SCTP HTTP Local Cluster Ignore Fail Delete Retain Recycle Unknown Some True False Unconfined Localhost`)
)

// Text is mostly swapped for odd text of its own form.
var forms = []struct {
	pattern *regexp.Regexp
	odd     []string
}{
	{regexp.MustCompile(`^\d+%$`), percentages},
	{regexp.MustCompile(`^[\d.]+([mkMG]|[KMGT]i)?$`), quantities},
	{regexp.MustCompile(`^(\d+\.\d+\.\d+\.\d+|[\da-f:]*::[\da-f:]*)(/\d+)?$`), addresses},
	{regexp.MustCompile(`^https?://`), urls},
	{regexp.MustCompile(`^/|^\w+/[\w.]+$`), paths},
	{regexp.MustCompile(`^@|\* \*`), schedules},
	{regexp.MustCompile(`^[A-Z]\w+$`), enumValues},
}

func oddText(g *Generator, value any) (any, bool) {
	text, ok := value.(string)
	choices := [][]string{qualifiedNames}
	for _, form := range forms {
		if form.pattern.MatchString(text) {
			choices = append(choices, form.odd, form.odd, form.odd, form.odd)
		}
	}
	if len(choices) == 1 && g.chance(20) {
		choices = [][]string{paths, addresses, resourceNames}
	}
	return pick(g, pick(g, choices)), ok
}

func editedText(g *Generator, value any) (any, bool) {
	text, ok := value.(string)
	return g.edit(text), ok
}

// edit makes a slip of the kind that a person or a template makes.
func (g *Generator) edit(text string) string {
	letters := []rune(text)
	cut := g.random.IntN(len(letters) + 1)
	mark := pick(g, []string{" ", "-", ".", "_", "/", ":", "*", "\n", "A", "0", "'", "$", ","})
	length := pick(g, []int{15, 16, 52, 53, 61, 62, 63, 64, 65, 128, 129, 253, 254, 257})
	padded := text + strings.Repeat("a", max(0, length-len(text)))
	return pick(g, []string{
		strings.ToUpper(text), strings.ToLower(text), mark + text, text + mark, padded, padded,
		string(letters[:cut]), string(letters[cut:]), string(letters[:cut]) + mark + string(letters[cut:]),
	})
}
