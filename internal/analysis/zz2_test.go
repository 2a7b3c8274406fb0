package analysis
import ("testing";"os";"strings";"time";"io/fs";"path/filepath";"runtime/debug";"pulumi-k8s-ls/index";"pulumi-k8s-ls/internal/rules";"pulumi-k8s-ls/internal/resource";"pulumi-k8s-ls/internal/syntax/cst";"pulumi-k8s-ls/internal/lang/languages")
func TestSweep(t *testing.T){ c:=Context{index.New(index.Sources{}), rules.Config{Target: index.DefaultTarget}}; n:=0
 for _,d := range strings.Fields(os.Getenv("D")) { filepath.WalkDir(d, func(p string, e fs.DirEntry, err error) error { l:=languages.ByPath(p); if l==nil||e.IsDir() {return nil}
  b,_:=os.ReadFile(p); if len(b)>400000 {return nil}; n++
  defer func(){ if r:=recover(); r!=nil { s:=string(debug.Stack()); i:=strings.Index(s,"panic("); t.Errorf("PANIC %s %v %s",p,r,s[i:min(len(s),i+700)]) } }()
  f,err:=l.Parse(p,string(b),nil); if err!=nil {return nil}
  if f.Broken() { ps:=cst.NewParser(l.Grammar.Parser); tr,_:=ps.Parse(string(b)); ps.Close(); if tr!=nil && !tr.Root().Broken() { for _,s:=range f.Statements { if s.Broken() { t.Errorf("SPLIT %s %q",p,s.Text[max(0,len(s.Text)-70):]); break } } } }
  t0:=time.Now(); c.Judge(resource.Alone(f)); if d:=time.Since(t0); d>900*time.Millisecond { t.Errorf("SLOW %s %v %d",p,d,len(b)) }
  return nil }) }; t.Log(n) }
