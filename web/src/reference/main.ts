// The reference is plain HTML: its bundle is only styles.
import "../styles/base.css";
import "./prose.css";
import "./reference.css";
